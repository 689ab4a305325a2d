#include "compiler/driver/reproduce.h"

#include "compiler/driver/operand.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void bring_back(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.output.empty()) refuse_usage("reproduce needs -o, to say where the pack goes");
  const Operand operand = read_operand(arguments.operands.front(), false);
  if (std::holds_alternative<Pack>(operand))
    refuse_usage("this is a pack already; reproduce takes a hash, a stamp or a save");
  const auto* stamp = std::get_if<Stamp>(&operand);
  const Pack pack = stamp ? reproduce_stamp(*stamp, call.reproduce_options(), call.report)
                          : reproduce_hash(std::get<HashPrefix>(operand).digits,
                                           call.reproduce_options(), call.report);
  if (call.report.failed()) return;
  if (call.deliver(pack.bytes()))
    call.describe(pack, compose("Reproduced {} ({})", arguments.output,
                                counted(pack.bytes().size(), "byte")));
}

}  // namespace

const Command reproduce_command{
    "reproduce",
    "Bring back the exact rules of a save",
    {"INPUT", 1, 1,
     "A ruleset hash or its first 8 digits or more, a stamp, or any file or - with a stamp in it"},
    "-o --store --game --baseline",
    "rulepack reproduce turn-212.sav --store packs -o old.rulepack",
    bring_back};

}  // namespace rulepack::cli
