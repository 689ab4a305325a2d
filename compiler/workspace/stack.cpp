#include "compiler/workspace/stack.h"

#include "compiler/bind/bind.h"
#include "compiler/bind/sheets.h"
#include "compiler/games/registry.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/conflicts.h"
#include "compiler/merge/order.h"
#include "compiler/pack/writer.h"
#include "compiler/rules/schema_rules.h"

namespace rulepack::compiler {
namespace {

// A mod with its header read, and its body still to be bound.
struct PendingMod {
  const ModInput& input;
  Parts parts;  // The input's, with its sheets read.
  Header header;
  bool lacks_requirement;
};

// Relative values would apply twice.
void warn_of_repeats(std::span<const ModInput> inputs, std::span<const Mod> mods, Report& report) {
  std::map<std::string, const ModInput*> seen;
  for (std::size_t index = 0; index < inputs.size() && inputs.size() > 1; ++index) {
    const ModInput& input = inputs[index];
    std::string identity = input.native_game ? input.input.files->absolute(input.input.path) : "";
    for (const Source& source : input.parts.sources)
      identity += Hash::of(source.sheet && !source.sheet->is_csv ? source.file->name()
                                                                 : source.file->text())
                      .hex();
    const auto [first, is_new] = seen.emplace(identity, &input);
    if (is_new || identity.empty() || !mods[index].title.id.empty()) continue;
    report.add(codes::repeated_mod, input.input.name,
               first->second->input.name == input.input.name
                   ? "this mod is given twice, so it applies twice"
                   : compose("this is the same mod as {}, so it applies twice",
                             first->second->input.name));
  }
}

// In load order.
std::vector<PendingMod> read_headers(const Baseline& baseline, std::span<const ModInput> inputs,
                                     Report& report) {
  static const std::vector<Code> warnings = warning_codes();
  std::vector<Mod> mods;
  std::vector<std::vector<Body>> bodies;
  std::vector<Parts> parts;
  for (const ModInput& input : inputs) {
    parts.push_back(with_sheets_as_rows(input.parts, baseline.game, *baseline.schema().root,
                                        baseline.rules, report));
    Header header{
        {.title = {input.default_id, {}, {}}, .is_complete = input.native_game != nullptr}};
    if (!input.parts.sources.empty())
      header = read_header(parts.back(), baseline.game, baseline.schema(), warnings, report);
    if (header.mod.title.id.empty()) header.mod.relations.self.id = input.default_id;
    mods.push_back(std::move(header.mod));
    bodies.push_back(std::move(header.bodies));
  }
  warn_of_repeats(inputs, mods, report);
  std::vector<PendingMod> pending;
  for (const auto [index, lacks_requirement] : load_order(mods, report))
    pending.push_back({inputs[index],
                       std::move(parts[index]),
                       {std::move(mods[index]), std::move(bodies[index])},
                       lacks_requirement});
  return pending;
}

// The next mod of the stack, with its edits.
Mod bind_next(const Stack& stack, PendingMod pending, Names& names, StackOptions options,
              Report& report) {
  const Game& game = stack.baseline->game;
  const auto origin = static_cast<Origin>(stack.mods.size());
  const Earlier earlier{stack.merged.back(), stack.removals, names};
  Mod mod = std::move(pending.header.mod);
  const auto bind = [&] {
    if (pending.input.native_game) {
      mod = game.format->read_mod(pending.input.input, origin, earlier.rules, report);
      return;
    }
    mod.edits = bind_mod(
        {game, report, origin, &earlier, options.records_resolutions ? &mod.resolutions : nullptr},
        pending.parts, pending.header.bodies);
  };
  // Without what it requires, each mention of that mod's entries would seem a fault of its own.
  if (pending.lacks_requirement || !report.attempt(bind, pending.input.input.name))
    mod.is_complete = false;
  return mod;
}

void check_rules(const Stack& stack, Value& sound_rules, Report& report) {
  // With a file unread, every reference into it would seem a fault of its own.
  if (!std::ranges::all_of(stack.mods, &Mod::is_complete)) return;
  const Baseline& baseline = *stack.baseline;
  Report found;
  baseline.game.rules->check({baseline.rules, stack.rules(), report.error_count() > 0,
                              baseline.phrasebook.get(), baseline.unfinished.name, stack.mods},
                             found);
  check_schema_rules(stack.rules(), sound_rules, stack.removals, report);
  if (report.error_count() == 0) sound_rules = stack.rules();
  // Whoever checks a mod can do nothing about a warning that the baseline has without it.
  // Nor about anything in a pack, which may be older than the rule that finds it.
  const bool is_frozen = baseline.game.has_foreign_baseline && baseline.unfinished.files.empty();
  report.absorb(std::move(found), [&](const Diagnostic& diagnostic) {
    const bool is_excusable =
        diagnostic.severity == Severity::error ? is_frozen : !stack.mods.empty();
    return !is_excusable || !baseline.has_finding(diagnostic);
  });
}

}  // namespace

Stack compile(const SharedBaseline& baseline, std::span<const ModInput> inputs, Report& report,
              StackOptions options) {
  Stack stack{baseline};
  Memo memo = baseline->take_memo();
  for (PendingMod& pending : read_headers(*baseline, inputs, report)) {
    Mod mod = bind_next(stack, std::move(pending), memo.names, options, report);
    warn_of_conflicts(mod, stack.mods, stack.merged.back(), stack.removals, report);
    stack.merged.push_back(apply_edits(stack.merged.back(), mod.edits));
    stack.finished.push_back(baseline->game.rules->finish(stack.merged));
    trace_removals(mod, stack.removals);
    stack.mods.push_back(std::move(mod));
  }
  check_rules(stack, memo.sound_rules, report);
  baseline->give_back(std::move(memo));
  return stack;
}

std::vector<Title> Stack::titles() const {
  std::vector<Title> all;
  for (const Mod& mod : mods) all.push_back(mod.title);
  return all;
}

Pack Stack::pack() const {
  PackContents contents{baseline->schema(), baseline->hashes.ruleset, finished, mods};
  if (rules().shares(baseline->rules)) contents.hashes = baseline->hashes;
  return write_pack(contents);
}

Pack pack_of(const Baseline& baseline) {
  return write_pack(
      {baseline.schema(), baseline.hashes.ruleset, {&baseline.rules, 1}, {}, baseline.hashes});
}

}  // namespace rulepack::compiler
