// What a subcommand is given, and what it leaves to be printed and written.
#pragma once

#include "compiler/host/atomic_file.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/results_json.h"
#include "compiler/workspace/workspace.h"
#include "tools/rulepack/arguments.h"
#include "tools/rulepack/console.h"

namespace rulepack::cli {

using namespace compiler;

// A subcommand asks the workspace, and puts the answer in words. It prints and replaces nothing
// itself, so one that fails has changed nothing.
struct Invocation {
  const Arguments& arguments;
  Console& console;
  std::string_view command = {};
  std::unique_ptr<Files> web_store = {};  // If the store is one, the workspace reads through this.
  std::optional<Workspace> workspace = {};  // It is there once a command runs.
  Report report = {};

  std::string text = {};                 // The result, in every format but JSON.
  Json json = Json::object();            // Its members, beside the diagnostics.
  bool text_is_json = false;             // The text is the result in JSON too.
  std::string file_to_remove = {};       // It goes before the outputs are committed.
  std::vector<AtomicFile> outputs = {};  // Committed in order, before the result is printed.
  bool exit_code = false;                // Status 1 without an error.

  std::string project_file = {};  // The rulepack.yaml that gave defaults.

  // Performs the operation that the command is named after.
  std::optional<OperationResult> perform();
  std::vector<std::string> files_read() const;

  // Stages the bytes for -o, or makes them the result if that is "-" or absent. Tells whether
  // standard output is still free.
  bool deliver(std::string_view bytes);
  // The same for a text, saying where it went. In JSON, one that has no file is that member, or
  // with none named the whole output.
  void deliver_text(const std::string& content, const char* member);
  // Refuses a path that is one of the files read.
  void protect_inputs(const std::string& output) const;
  // A pack must not replace any other source either, as in `build -o mod.yaml`, where the mod was
  // meant as an operand.
  void protect_sources(const std::string& output) const;
  // Makes the summary the text of the result, under a first line.
  void describe(const Summary& summary, std::string_view headline);
  // Whether rules that differ so much are more than --fail-on allows.
  bool fails_gate(Match match) const;
  // A line for a person at a terminal.
  void show_progress(std::size_t done, std::size_t total, std::string_view noun);
  void add_caveat(const std::string& caveat);
};

[[noreturn]] void refuse_usage(const std::string& message);

}  // namespace rulepack::cli
