#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_info(Invocation& call) {
  const auto info = call.workspace->info(call.request(), call.report);
  if (!info) return;
  const Summary& summary = info->summary;
  if (info->kind == InputKind::save) {
    return call.describe(summary,
                         compose("A {} stamp{}", summary.stamp.baseline ? "portable" : "short",
                                 summary.size ? ", whose pack is in the store" : ""));
  }
  const bool is_packed = info->kind == InputKind::pack || info->kind == InputKind::hash;
  call.describe(summary, compose("{} of {}", is_packed ? "A pack" : "It builds a pack",
                                 counted(summary.size.value_or(0), "byte")));
  for (const Title& mod : summary.mods) {
    if (!mod.description.empty())
      call.text += compose("\n{}: {}\n", printable(mod.name), printable(mod.description));
  }
}

}  // namespace

const Command info_command{"info",
                           "Show the game, hashes and mods of a ruleset",
                           any_input,
                           "--store --game --baseline --allow",
                           "rulepack info my-mod.rulepack",
                           run_info};

}  // namespace rulepack::cli
