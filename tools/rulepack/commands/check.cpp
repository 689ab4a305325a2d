#include "tools/rulepack/command.h"
#include "tools/rulepack/each.h"

namespace rulepack::cli {
namespace {

void run_check(Invocation& call) {
  if (call.arguments.each.empty()) {
    if (const auto result = call.perform())
      call.describe(std::get<Summary>(result->data), "No errors");
  } else if (const auto batch = run_each(call, {})) {
    call.json = to_json(*batch);
    call.text = formatted("No errors in {}\n", counted(batch->packs.size(), "mod"));
    call.add_caveat(batch->baseline->caveat());
  }
}

}  // namespace

const Command check_command{
    "check",
    "Report every fault in mods, and write nothing",
    {"MOD", "A file, a folder, a link or -; with none, the baseline itself"},
    "--game --baseline --strict --allow --since --each -j --watch",
    "rulepack check my-mod.yaml\n  rulepack check --each mods --strict --format github",
    run_check,
    "|prompt"};

}  // namespace rulepack::cli
