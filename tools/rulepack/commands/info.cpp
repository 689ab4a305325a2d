#include "compiler/driver/operand.h"
#include "compiler/driver/reproduce.h"
#include "compiler/store/store.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void describe_pack(Invocation& call, const Pack& pack, const std::string& name) {
  const Unpacked checked(pack, name);
  call.describe(pack, compose("A pack of {}", counted(pack.bytes().size(), "byte")));
  for (const ModTitle& mod : pack.mods()) {
    if (!mod.description.empty())
      call.text += compose("\n{}: {}\n", printable(mod.name), printable(mod.description));
  }
}

// Only the store knows which mods a stamp came of.
void describe_stamp(Invocation& call, const Stamp& stamp) {
  const std::string_view kind = stamp.baseline ? "A portable stamp" : "A short stamp";
  std::optional<Unpacked> stored;
  try {
    if (!call.arguments.store.empty())
      stored = read_from_store(call.arguments.store, stamp.ruleset);
  } catch (const Failure& failure) {
    call.report.add(Failure(codes::damaged_entry, failure.file(), failure.what()));
  }
  if (stored) {
    call.describe(stored->pack(), compose("{}, whose pack is in the store", kind));
  } else {
    call.json = {{"game", stamp.game},
                 {"ruleset", stamp.ruleset.hex()},
                 {"gameplay", stamp.gameplay.hex()},
                 {"baseline", stamp.baseline ? Json(stamp.baseline->hex()) : Json()},
                 {"mods", Json::array()}};
    call.text = compose("{}\n  game      {}\n  ruleset   {}\n  gameplay  {}\n", kind, stamp.game,
                        stamp.ruleset.hex(), stamp.gameplay.hex());
    if (stamp.baseline) call.text += compose("  baseline  {}\n", stamp.baseline->hex());
  }
  call.json["stamp"] = stamp.text();
}

void info(Invocation& call) {
  const std::string& argument = call.arguments.operands.front();
  const Operand operand = read_operand(argument, false);
  if (const auto* stamp = std::get_if<Stamp>(&operand)) return describe_stamp(call, *stamp);
  const auto* pack = std::get_if<Pack>(&operand);
  describe_pack(call,
                pack ? *pack : reproduce_hash(argument, call.reproduce_options(), call.report),
                display_name(argument));
}

}  // namespace

const Command info_command{"info",
                           "Show the game, hashes and mods of a pack, stamp or save",
                           {"INPUT", 1, 1, "A pack, a stamp, or any file or - with a stamp in it"},
                           "--store",
                           "rulepack info my-mod.rulepack",
                           info};

}  // namespace rulepack::cli
