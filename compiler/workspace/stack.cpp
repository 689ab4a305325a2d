#include "compiler/workspace/stack.h"

#include "compiler/bind/bind.h"
#include "compiler/bind/header.h"
#include "compiler/games/registry.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/conflicts.h"
#include "compiler/merge/order.h"
#include "compiler/model/sheet.h"
#include "compiler/pack/writer.h"
#include "compiler/validate/schema_rules.h"

namespace rulepack::compiler {
namespace {

// A mod with its header read, and its body still to be bound.
struct PendingMod {
  const ModInput& input;

  Header header;
  bool lacks_requirement;
};

// A mod that is given twice applies its relative values twice.
void warn_of_repeats(std::span<const ModInput> inputs, std::span<const Mod> mods, Report& report) {
  std::map<std::string, const ModInput*> seen;
  for (std::size_t index = 0; index < inputs.size() && inputs.size() > 1; ++index) {
    const ModInput& input = inputs[index];
    std::string identity =
        input.input.native_game ? input.input.files->absolute(input.input.path) : "";
    for (const Source& source : input.parts.sources)
      identity += Hash::of(source.sheet && !source.sheet->is_csv ? source.file->name()
                                                                 : source.file->text())
                      .hex();
    const auto [first, is_new] = seen.emplace(identity, &input);
    if (is_new || identity.empty() || !mods[index].title.id.empty()) continue;
    report.add(codes::repeated_mod, input.input.name,
               first->second->input.name == input.input.name
                   ? "this mod is given twice, so it applies twice"
                   : formatted("this is the same mod as {}, so it applies twice",
                               first->second->input.name));
  }
}

// In load order.
std::vector<PendingMod> read_headers(const Baseline& baseline, std::span<const ModInput> inputs,
                                     Report& report) {
  static const std::vector<Code> warnings = warning_codes();
  std::vector<Mod> mods;
  std::vector<bool> has_rules;
  for (const ModInput& input : inputs) {
    Header header{
        {.title = {input.default_id, {}, {}}, .is_complete = input.input.native_game != nullptr}};
    if (!input.parts.sources.empty())
      header = read_header(input.parts, baseline.game, baseline.schema(), warnings, report);
    if (header.mod.title.id.empty()) header.mod.relations.self.id = input.default_id;
    mods.push_back(std::move(header.mod));
    has_rules.push_back(header.has_rules);
  }
  warn_of_repeats(inputs, mods, report);
  std::vector<PendingMod> pending;
  for (const auto [index, lacks_requirement] : load_order(mods, report))
    pending.push_back(
        {inputs[index], {std::move(mods[index]), has_rules[index]}, lacks_requirement});
  return pending;
}

// The next mod of the stack, with its edits.
Mod bind_next(const Stack& stack, PendingMod pending, Names& names, Report& report) {
  const Game& game = stack.baseline->game;
  const auto origin = static_cast<Origin>(stack.mods.size());
  const Earlier earlier{stack.merged.back(), stack.removals, names};
  Mod mod = std::move(pending.header.mod);
  const Input& input = pending.input.input;
  const auto bind = [&] {
    if (input.native_game && input.native_game != &game) {
      throw Failure(codes::wrong_format, input.name,
                    formatted("this is a mod for the game {}, not {}", input.native_game->id,
                              stack.baseline->schema().game));
    }
    if (input.native_game) mod = game.format->read_mod(input, origin, earlier.rules, report);
    if (pending.header.has_rules)
      bind_mod({game, report, origin, &earlier}, pending.input.parts, stack.baseline->rules, mod);
  };
  // If a required mod is missing, each mention of its entries would be one more error, so this mod
  // is not bound.
  if (pending.lacks_requirement || !report.attempt(bind, input.name)) mod.is_complete = false;
  return mod;
}

void check_rules(const Stack& stack, Value& valid_rules, Report& report) {
  // With a file unread, every reference into it would be one more error.
  if (!std::ranges::all_of(stack.mods, &Mod::is_complete)) return;
  const Baseline& baseline = *stack.baseline;
  Report found;
  baseline.game.rules->check({baseline.rules, stack.rules(), report.error_count() > 0,
                              baseline.phrasebook.get(), baseline.unfinished.name, stack.mods},
                             found);
  check_schema_rules(stack.rules(), valid_rules, stack.removals, report);
  if (report.error_count() == 0) valid_rules = stack.rules();
  // Hide the warnings that the baseline gives by itself. If the baseline is a pack of a third
  // party's game, hide its errors too, since the pack may be older than the rule that finds them.
  const bool is_frozen = baseline.game.has_foreign_baseline && baseline.is_from_pack;
  report.absorb(std::move(found), [&](const Diagnostic& diagnostic) {
    const bool is_excusable =
        diagnostic.severity == Severity::error ? is_frozen : !stack.mods.empty();
    return !is_excusable || !baseline.has_finding(diagnostic);
  });
}

}  // namespace

Stack compile(const SharedBaseline& baseline, std::span<const ModInput> inputs, Report& report) {
  Stack stack{baseline};
  BuildCache cache = baseline->take_cache();
  for (PendingMod& pending : read_headers(*baseline, inputs, report)) {
    Mod mod = bind_next(stack, std::move(pending), cache.names, report);
    warn_of_conflicts(mod, stack.mods, stack.merged.back(), stack.removals, report);
    stack.merged.push_back(apply_edits(stack.merged.back(), mod.edits));
    stack.finished.push_back(baseline->game.rules->finish(stack.merged));
    trace_removals(mod, stack.removals);
    stack.mods.push_back(std::move(mod));
  }
  check_rules(stack, cache.valid_rules, report);
  baseline->give_back(std::move(cache));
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
