// Compiles every mod in a folder on its own, with a result that does not depend on how the jobs
// are shared out.
#pragma once

#include <functional>

#include "compiler/workspace/results.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// Calls `run` once with each number below `jobs`, in any order and on any threads.
using JobRunner =
    std::function<void(std::size_t jobs, const std::function<void(std::size_t)>& run)>;

// The three callbacks may be called from several threads at once.
struct BatchOptions {
  std::string folder = {};

  JobRunner runner = {};  // Without one, the jobs run one by one.
  // Gets each pack, which is not kept, so that memory does not grow with their size.
  std::function<void(const BatchPack&, const Pack&)> on_pack = {};
  std::function<void(const Stack&, Report&)> on_stack = {};  // Further checks of each mod.
  std::function<void(std::size_t total)> after_job = {};     // What it throws ends the batch.
};

// The paths of the folder's mods, in the order of their packs' names. Throws Failure if it has
// none.
std::vector<std::string> find_mods(const Files& files, const BatchOptions& options);

// Warns of what in the folder looks like a mod, but is neither among `mods` nor among the files
// read.
void warn_of_strays(const Files& files, const BatchOptions& options,
                    std::span<const std::string> mods, std::span<const std::string> read,
                    Report& report);

// For each of the mods: the paths of the mods beside it that it requires, directly or not, and then
// its own. The mods that its parts wait for with $if are among them, so that every part is checked.
std::map<std::string, std::vector<std::string>> with_requirements(const Files& files,
                                                                  const std::set<std::string>& mods,
                                                                  const Options& options);

// A mod's requirements come from the same folder, and are stacked under it.
// The options have the baseline loaded.
Batch compile_each(const Files& files, const Options& shared, std::span<const std::string> paths,
                   const BatchOptions& options, Report& report);

}  // namespace rulepack::compiler
