// Compiles every mod in a folder on its own, on several threads, with a result that does not
// depend on how many.
#pragma once

#include <functional>

#include "compiler/base/atomic_file.h"
#include "compiler/driver/stack.h"

namespace rulepack::compiler {

struct BatchOptions {
  std::string folder = {};
  BaselineChoice baseline = {};
  unsigned jobs = 1;
  std::string output = {};  // The folder for the packs, or "" to check only.
  // These three are called from any of the threads.
  std::function<void(const Stack&, Report&)> on_stack = {};  // Further checks of each mod.
  std::function<void()> before_job = {};                     // What it throws ends the batch.
  std::function<void(std::size_t done, std::size_t total)> on_progress = {};  // Never two at once.
};

// Packs wait on disk, so memory does not grow with their size.
struct BatchPack {
  std::string file;  // Its name in the output folder.
  std::size_t size;
  Title title;
  Hash ruleset;
  Hash gameplay;
  std::optional<AtomicFile> draft;
};

struct Batch {
  Baseline baseline;
  std::vector<BatchPack> packs;  // Of the mods that passed, sorted by file.
  std::size_t failures = 0;
};

// Gives nothing if the baseline has errors. Nothing is committed.
std::optional<Batch> compile_each(const BatchOptions& options, Report& report);

}  // namespace rulepack::compiler
