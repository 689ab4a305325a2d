#include "compiler/host/disk.h"
#include "compiler/syntax/formats.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_new(Invocation& call) {
  const std::string& output = call.arguments.output;
  const auto taken = [&] {
    return Failure(codes::cannot_write, output, "it exists already, and new never overwrites");
  };
  if (format_of(output) && syntax_of_name(output) != Syntax::yaml)
    refuse_usage("a starting mod is YAML, so name it .yaml; convert makes JSON of it later");
  const auto result = call.perform();
  if (!result) return;
  const std::optional<std::string>& text = result->document;
  if (output.empty() || output == "-") return call.deliver_text(*text, "mod");
  call.console.hold_interrupts();
  if (disk().exists(output) || !AtomicFile(output, *text).commit_if_new()) throw taken();
  call.json["file"] = output;
  call.text = formatted("Wrote {0}. Edit it, then run: rulepack check {0}\n", printable(output));
}

}  // namespace

const Command new_command{"new",
                          "Write a starting mod that shows the game's entries and values",
                          {},
                          "-o --game --baseline",
                          "rulepack new -o my-mod.yaml",
                          run_new};

}  // namespace rulepack::cli
