#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_stamp(Invocation& call) {
  const auto result = call.perform();
  if (!result) return;
  call.json["stamp"] = *result->document;
  call.text = *result->document + '\n';
  if (const auto* list = std::get_if<ModList>(&result->data)) call.text += list->text + '\n';
}

}  // namespace

const Command stamp_command{"stamp",
                            "Print the stamp that a save under these rules carries",
                            any_input,
                            "--portable --mods --store --game --baseline --allow",
                            "rulepack stamp --portable my-mod.rulepack",
                            run_stamp};

}  // namespace rulepack::cli
