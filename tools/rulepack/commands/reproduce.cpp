#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_reproduce(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.output.empty()) refuse_usage("reproduce needs -o, to say where the pack goes");
  const auto result = call.perform();
  if (result) call.protect_sources(arguments.output);
  if (!result || !call.deliver(result->pack->bytes())) return;
  call.describe(std::get<Summary>(result->data),
                formatted("Reproduced {} ({})", arguments.output,
                          counted(result->pack->bytes().size(), "byte")));
}

}  // namespace

const Command reproduce_command{
    "reproduce",
    "Bring back the exact rules of a save",
    {"INPUT",
     "A ruleset hash or its first 8 digits or more, a stamp, or any file or - with a stamp in it"},
    "-o --store --game --baseline --allow",
    "rulepack reproduce turn-212.sav --store packs -o old.rulepack",
    run_reproduce};

}  // namespace rulepack::cli
