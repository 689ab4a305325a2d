#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_reproduce(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.output.empty()) refuse_usage("reproduce needs -o, to say where the pack goes");
  const auto pack = call.workspace->reproduce(call.request(), call.report);
  if (!pack || !call.deliver(pack->bytes())) return;
  Summary summary = summary_of(*pack);
  summary.is_from_store = true;  // No other pack that it gives has titles.
  call.describe(summary, compose("Reproduced {} ({})", arguments.output,
                                 counted(pack->bytes().size(), "byte")));
}

}  // namespace

const Command reproduce_command{
    "reproduce",
    "Bring back the exact rules of a save",
    {"INPUT", 1, 1,
     "A ruleset hash or its first 8 digits or more, a stamp, or any file or - with a stamp in it"},
    "-o --store --game --baseline --allow",
    "rulepack reproduce turn-212.sav --store packs -o old.rulepack",
    run_reproduce};

}  // namespace rulepack::cli
