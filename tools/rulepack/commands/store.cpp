#include "compiler/store/store.h"

#include "compiler/pack/writer.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void add(Invocation& call, std::span<const std::string> paths) {
  if (paths.empty()) refuse_usage("store add needs the packs to add");
  for (const std::string& path : paths) {
    call.report.attempt([&] {
      const Unpacked checked(read_pack(path), display_name(path));
      checked.verify();
      const Pack& pack = checked.pack();
      const Value baseline = checked.baseline();
      const Stored of_baseline = add_to_store(
          call.arguments.store,
          write_pack({*checked.ruleset().schema, pack.baseline_hash(), {&baseline, 1}}));
      const Stored stored = pack.ruleset_hash() == pack.baseline_hash()
                                ? of_baseline
                                : add_to_store(call.arguments.store, pack);
      const std::string_view outcome = stored == Stored::added    ? "added"
                                       : stored == Stored::mended ? "mended"
                                                                  : "present";
      call.json["packs"].push_back({{"file", display_name(path)},
                                    {"ruleset", pack.ruleset_hash().hex()},
                                    {"outcome", outcome}});
      call.text += compose("{:<8} {}  {}\n", outcome, pack.ruleset_hash().hex(),
                           printable(display_name(path)));
    });
  }
}

void list_entry(Invocation& call, const Pack& pack) {
  std::vector<std::string> names;
  Json mods = Json::array();
  for (const ModTitle& mod : pack.mods()) {
    names.emplace_back(mod.name);
    mods.push_back({{"name", mod.name}, {"author", mod.author}, {"description", mod.description}});
  }
  call.json["packs"].push_back({{"game", pack.game()},
                                {"ruleset", pack.ruleset_hash().hex()},
                                {"gameplay", pack.gameplay_hash().hex()},
                                {"baseline", pack.baseline_hash().hex()},
                                {"size", pack.bytes().size()},
                                {"mods", std::move(mods)}});
  const std::string_view unnamed =
      pack.ruleset_hash() == pack.baseline_hash() ? "(a baseline)" : "(unnamed mods)";
  call.text += compose("{}  {}  {}\n", pack.ruleset_hash().hex(), pack.game(),
                       names.empty() ? unnamed : printable(joined(names)));
}

void list(Invocation& call) {
  const Store store(call.arguments.store);
  for (const Hash& hash : list_store(call.arguments.store)) {
    const auto pack = store.open(hash);
    pack ? list_entry(call, *pack)
         : call.report.add(Failure(codes::damaged_entry, "", pack.error().message));
  }
}

void verify(Invocation& call) {
  for (const Hash& hash : list_store(call.arguments.store)) {
    call.report.attempt([&] {
      if (const auto entry = read_from_store(call.arguments.store, hash))
        list_entry(call, entry->pack());
    });
  }
  const std::size_t damaged = call.report.error_count();
  call.text = compose(
      "{} sound{}\n", counted(call.json["packs"].size(), "entry", "entries"),
      damaged > 0
          ? compose(", {} damaged; to mend one, add its pack or build its mods again", damaged)
          : "");
}

void store(Invocation& call) {
  const std::span<const std::string> operands = call.arguments.operands;
  const std::string& action = operands.front();
  if (!is_one_of(action, {"add", "list", "verify"}))
    refuse_usage(compose("store takes add, list or verify, not {}", in_quotes(action)));
  if (call.arguments.store.empty())
    refuse_usage("name the store with --store DIR, or with RULEPACK_STORE");
  call.json["packs"] = Json::array();
  if (action == "add") return add(call, operands.subspan(1));
  if (operands.size() > 1) refuse_usage(compose("store {} takes no more arguments", action));
  if (!is_folder(call.arguments.store))
    throw Failure(codes::cannot_read, call.arguments.store, "there is no such store");
  action == "list" ? list(call) : verify(call);
}

}  // namespace

const Command store_command{
    "store",
    "Add packs to a store, list it, or verify it",
    {"ACTION", 1, Operands::any, "add PACK..., list, or verify"},
    "--store",
    "rulepack store add my-mod.rulepack --store packs\n  rulepack store verify --store packs",
    store};

}  // namespace rulepack::cli
