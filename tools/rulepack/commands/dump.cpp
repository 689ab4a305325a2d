#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_dump(Invocation& call) {
  const JsonStyle style{.gameplay_only = call.arguments.gameplay,
                        .indented = !call.arguments.canonical};
  if (const auto document = call.workspace.dump(call.request(), style, call.report))
    call.deliver_text(*document, nullptr);
}

}  // namespace

const Command dump_command{"dump",
                           "Print a whole ruleset as JSON",
                           any_input,
                           "--canonical --gameplay -o --store --game --baseline --allow",
                           "rulepack dump --canonical my-mod.rulepack | xxhsum -H2",
                           run_dump};

}  // namespace rulepack::cli
