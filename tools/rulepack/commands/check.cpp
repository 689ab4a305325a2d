#include "compiler/merge/overlaps.h"
#include "tools/rulepack/command.h"
#include "tools/rulepack/each.h"

namespace rulepack::cli {
namespace {

void check(Invocation& call) {
  const Arguments& arguments = call.arguments;
  const std::vector<ModInput> mods =
      arguments.each.empty() ? open_mods(arguments.operands, call.report) : std::vector<ModInput>();
  std::optional<Baseline> earlier;
  if (!arguments.since.empty()) {
    Report own;  // The old baseline's warnings are history.
    earlier = load_baseline({arguments.game, arguments.since}, mods, own);
    if (!earlier) return call.report.absorb(std::move(own));
  }
  const auto check_update = [&](const Stack& stack, Report& report) {
    if (!earlier) return;
    if (earlier->schema().game != stack.baseline.schema().game)
      refuse_usage(compose("--since is a baseline of another game, {}", earlier->schema().game));
    for (const Mod& mod : stack.mods)
      warn_of_moved_baseline(mod, earlier->rules, stack.baseline.rules, report);
  };

  if (!arguments.each.empty()) {
    if (const auto batch = run_each(call, {.on_stack = check_update})) {
      call.json = manifest_of(*batch);
      call.text = compose("No errors in {}\n", counted(batch->packs.size(), "mod"));
    }
  } else if (const auto baseline = load_baseline(call.baseline_choice(), mods, call.report)) {
    const Stack stack = merge_stack(*baseline, mods, call.report);
    check_update(stack, call.report);
    if (!call.report.failed()) call.describe(stack.pack(), "No errors");
  }
}

}  // namespace

const Command check_command{
    "check",
    "Report every fault in mods, and write nothing",
    {"MOD", 0, Operands::any, "A file, a folder, a link or -; with none, the baseline itself"},
    "--game --baseline --strict --allow --since --each -j",
    "rulepack check my-mod.yaml\n  rulepack check --each mods --strict --format github",
    check};

}  // namespace rulepack::cli
