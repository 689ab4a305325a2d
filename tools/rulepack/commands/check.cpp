#include "tools/rulepack/command.h"
#include "tools/rulepack/each.h"

namespace rulepack::cli {
namespace {

std::optional<Fixes> find_fixes(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.each.empty()) return fix_mods(*call.workspace, arguments, call.report);
  refuse_mods_beside_each(arguments);
  return fix_each(*call.workspace, arguments, arguments.each, call.report);
}

// The fixes stand even if the check that follows finds errors. Every file is written aside before
// the first takes its place, so a full disk changes none.
void write_fixes(Invocation& call, const Fixes& fixes) {
  call.console.hold_interrupts();
  std::vector<AtomicFile> staged;
  for (const auto& [path, bytes] : fixes.files) {
    if (descriptor_named_by(path) >= 0) refuse_usage("only a mod in a file or folder can be fixed");
    staged.emplace_back(path, bytes, Durability::synced);
  }
  heed_interrupt(call);
  commit_together(staged);
}

void check(Invocation& call) {
  if (call.arguments.each.empty()) {
    if (const auto result = call.perform())
      call.describe(std::get<Summary>(result->data), "No errors");
  } else if (const auto batch = run_each(call, {})) {
    call.json = to_json(*batch);
    call.text = formatted("No errors in {}\n", counted(batch->packs.size(), "mod"));
    call.add_caveat(batch->baseline->caveat());
  }
}

void run_check(Invocation& call) {
  if (!call.arguments.fix && !call.arguments.diff) return check(call);
  const std::optional<Fixes> fixes = find_fixes(call);
  if (!fixes) return;
  if (!call.arguments.diff) write_fixes(call, *fixes);
  check(call);
  if (call.arguments.diff) {
    call.json["diff"] = fixes->diff;
    call.text = fixes->diff;
    return;
  }
  std::string lines = fixes->files.empty() ? "Nothing was fixed\n" : "";
  Json& fixed = call.json["fixed"] = Json::array();
  for (const auto& [path, bytes] : fixes->files) {
    fixed.push_back(path);
    lines += formatted("Fixed {}\n", printable(path));
  }
  call.text.insert(0, lines);
}

}  // namespace

const Command check_command{
    "check",
    "Report every fault in mods",
    {"MOD", "A file, a folder, a link or -; with none, the baseline itself"},
    "--game --baseline --strict --allow --since --fix --diff --each -j --watch",
    "rulepack check my-mod.yaml --fix\n  rulepack check --each mods --strict --format github",
    run_check,
    "|prompt"};

}  // namespace rulepack::cli
