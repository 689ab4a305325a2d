#include "compiler/host/store.h"

#include "compiler/host/disk.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void add_packs(Invocation& call, std::span<const std::string> paths) {
  if (paths.empty()) refuse_usage("store add needs the packs to add");
  call.console.hold_interrupts();
  for (const std::string& path : paths) {
    if (call.console.is_interrupted()) return;
    call.report.attempt([&] {
      const auto [ruleset, stored] = add_file_to_store(call.arguments.store, path, call.report);
      const std::string_view outcome = stored == Stored::added    ? "added"
                                       : stored == Stored::mended ? "mended"
                                                                  : "present";
      call.json["packs"].emplace_back(to_json(Verified{display_name(path), ruleset}))["outcome"] =
          outcome;
      call.text +=
          formatted("{:<8} {}  {}\n", outcome, ruleset.hex(), printable(display_name(path)));
    });
  }
}

std::string listing_line(const Summary& entry) {
  std::vector<std::string> names;
  for (const Title& mod : entry.mods) names.push_back(label_of(mod));
  const std::string_view unnamed =
      entry.stamp.ruleset == entry.baseline ? "(a baseline)" : "(unnamed mods)";
  return formatted("{}  {}  {}\n", entry.stamp.ruleset.hex(), entry.stamp.game,
                   names.empty() ? unnamed : "first stored as " + printable(joined(names)));
}

void list_packs(Invocation& call, bool verifies) {
  const std::vector<Summary> entries =
      summarize_store(call.workspace->files(), call.arguments.store, verifies, call.report);
  for (const Summary& entry : entries) {
    call.json["packs"].push_back(to_json(entry));
    call.text += listing_line(entry);
  }
  if (!verifies || !disk().is_folder(call.arguments.store)) return;
  const std::size_t damaged = call.report.error_count();
  call.text = formatted(
      "{} sound{}\n", counted(entries.size(), "entry", "entries"),
      damaged > 0
          ? formatted(", {} damaged; to mend one, add its pack or build its mods again", damaged)
          : "");
}

void run_store(Invocation& call) {
  const std::span<const std::string> operands = call.arguments.inputs;
  const std::string& action = operands.front();
  if (!is_one_of(action, {"add", "list", "verify"}))
    refuse_usage(formatted("store takes add, list or verify, not {}", in_quotes(action)));
  if (call.arguments.store.empty())
    refuse_usage("name the store with --store DIR, or with RULEPACK_STORE");
  call.json["packs"] = Json::array();
  if (action == "add") return add_packs(call, operands.subspan(1));
  if (operands.size() > 1) refuse_usage(formatted("store {} takes no more arguments", action));
  list_packs(call, action == "verify");
}

}  // namespace

const Command store_command{
    "store",
    "Add packs to a store, list it, or verify it",
    {"ACTION", "add PACK..., list, or verify"},
    "--store --allow",
    "rulepack store add my-mod.rulepack --store packs\n  rulepack store verify --store packs",
    run_store};

}  // namespace rulepack::cli
