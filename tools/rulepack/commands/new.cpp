#include "compiler/base/files.h"
#include "compiler/write/starter.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void start(Invocation& call) {
  const std::string& output = call.arguments.output;
  const auto taken = [&] {
    return Failure(codes::cannot_write, output, "it exists already, and new never overwrites");
  };
  if (extension_of(output) == ".json")
    refuse_usage("a starting mod is YAML, so name it .yaml; convert makes JSON of it later");
  const auto baseline = load_baseline(call.baseline_choice(), {}, call.report);
  if (!baseline) return;
  call.report.drop_baseline_warnings();
  const std::string text = starter_mod(*baseline->game, baseline->schema(), baseline->rules);
  if (output.empty() || output == "-") {
    call.json["mod"] = call.text = text;
    return;
  }
  if (path_exists(output) || !AtomicFile(output, text).commit_if_new()) throw taken();
  call.json["file"] = output;
  call.text = compose("Wrote {0}. Edit it, then run: rulepack check {0}\n", printable(output));
}

}  // namespace

const Command new_command{"new",
                          "Write a starting mod that shows every entry, value and bound",
                          {},
                          "-o --game --baseline",
                          "rulepack new -o my-mod.yaml",
                          start};

}  // namespace rulepack::cli
