// What a subcommand is given, and what it leaves to be printed and written.
#pragma once

#include <span>

#include "compiler/base/atomic_file.h"
#include "compiler/driver/inputs.h"
#include "compiler/write/json.h"
#include "tools/rulepack/arguments.h"
#include "tools/rulepack/console.h"

namespace rulepack::cli {

using namespace compiler;

// A subcommand prints and replaces nothing itself, so one that fails has changed nothing.
struct Invocation {
  const Arguments& arguments;
  Console& console;
  Report report;

  std::string text = {};                 // The result, in every format but JSON.
  Json json = Json::object();            // Its members, beside the diagnostics.
  bool text_is_json = false;             // The text is the result in JSON too.
  std::vector<AtomicFile> outputs = {};  // Committed in order, once the result is printed.
  bool exit_code = false;                // Status 1 without an error.

  BaselineChoice baseline_choice() const { return {arguments.game, arguments.baseline}; }
  ReproduceOptions reproduce_options() const {
    return {arguments.store, arguments.game, arguments.baseline};
  }

  // Stages the bytes for -o, or makes them the result if that is "-" or absent. Tells whether
  // standard output is still free.
  bool deliver(std::string_view bytes);
  // Makes the pack's description the result, under a first line.
  void describe(const Pack& pack, std::string_view headline);
};

[[noreturn]] void refuse_usage(const std::string& message);

}  // namespace rulepack::cli
