#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_diff(Invocation& call) {
  const auto result = call.perform();
  if (!result) return;
  const Match match = std::get<Comparison>(result->data).match;
  call.exit_code = (call.arguments.exit_code && match != Match::exact) || call.fails_gate(match);
  if (result->document) {
    call.deliver_text(*result->document, nullptr);
  } else if (!call.arguments.output.empty()) {
    call.deliver_text(json_text(std::exchange(call.json, Json::object())), nullptr);
  }
}

}  // namespace

const Command diff_command{
    "diff",
    "Say whether two rulesets match, and field by field how they differ",
    {"INPUT",
     "One or two packs, mods, stamps, saves or baselines; one alone is compared with its baseline"},
    "-o --store --game --baseline --strict --allow --exit-code --fail-on",
    "rulepack diff turn-212.sav today.rulepack\n  rulepack diff my-mod.yaml --format markdown",
    run_diff,
    "|markdown|html"};

}  // namespace rulepack::cli
