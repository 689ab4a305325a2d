#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_explain(Invocation& call) {
  const auto explanation =
      call.workspace.explain(call.request(), call.arguments.operands[1], call.report);
  if (!explanation) return;
  const auto shown = [](const Value& value) {
    return value ? printable(json_of(value)) : "(none)";
  };
  call.json = to_json(*explanation);
  call.text =
      compose("{} is {}\n", printable(explanation->path), shown(explanation->history.back().value));
  for (const Explanation::Step& step : explanation->history) {
    call.text +=
        compose("  {}: {}\n", step.mod ? "after " + printable(*step.mod) : "in the baseline",
                shown(step.value));
  }
}

}  // namespace

const Command explain_command{
    "explain",
    "Show a field's value in the baseline and after each mod that changed it",
    {"INPUT_AND_PATH", 2, 2, "A pack, mod, save, stamp or hash, and the path of a field in it"},
    "--store --game --baseline --allow",
    "rulepack explain my-mod.rulepack units.spearman.cost",
    run_explain};

}  // namespace rulepack::cli
