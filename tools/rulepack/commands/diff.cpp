#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_diff(Invocation& call) {
  const auto comparison = call.workspace->diff(call.request(), call.report);
  if (!comparison) return;
  const std::string& format = call.arguments.format;
  call.exit_code = (call.arguments.exit_code && comparison->match != Match::exact) ||
                   call.fails_gate(comparison->match);
  if (format == "json" && call.arguments.output.empty()) {
    call.json = to_json(*comparison);
    return;
  }
  call.deliver_text(format == "json"       ? json_text(to_json(*comparison))
                    : format == "html"     ? comparison_html(*comparison)
                    : format == "markdown" ? comparison_markdown(*comparison)
                                           : comparison_text(*comparison),
                    nullptr);
}

}  // namespace

const Command diff_command{
    "diff",
    "Say whether two rulesets match, and field by field how they differ",
    {"INPUT", 1, 2,
     "One or two packs, mods, stamps, saves or baselines; one alone is compared with its baseline"},
    "-o --store --game --baseline --strict --allow --exit-code --fail-on",
    "rulepack diff turn-212.sav today.rulepack\n  rulepack diff my-mod.yaml --format markdown",
    run_diff,
    "|markdown|html"};

}  // namespace rulepack::cli
