#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

std::string shown(const Value& value) {
  return value ? printable(json_of(value)) : "(none)";
}

std::string text_of_step(const Explanation::Step& step) {
  std::string text = formatted(
      "  {}: {}{}\n", step.mod ? "after " + printable(*step.mod) : "in the baseline",
      shown(step.value), step.parent.empty() ? "" : ", in a copy of " + printable(step.parent));
  for (const Value& item : step.items.removed) text += formatted("    removed {}\n", shown(item));
  for (const Value& item : step.items.added) text += formatted("    added {}\n", shown(item));
  return text;
}

void run_explain(Invocation& call) {
  const auto result = call.perform();
  if (!result) return;
  const auto* explanation = std::get_if<Explanation>(&result->data);
  call.text = formatted("{} is {}\n", printable(explanation->path),
                        shown(explanation->history.back().value));
  if (explanation->added_by)
    call.text += formatted("  added by {}\n", printable(*explanation->added_by));
  for (const Explanation::Step& step : explanation->history) call.text += text_of_step(step);
}

}  // namespace

const Command explain_command{
    "explain",
    "Show a field's value in the baseline and after each mod that changed it",
    {"INPUT_AND_PATH", "A pack, mod, save, stamp or hash, and the path of a field in it"},
    "--store --game --baseline --allow",
    "rulepack explain my-mod.rulepack units.spearman.cost",
    run_explain};

}  // namespace rulepack::cli
