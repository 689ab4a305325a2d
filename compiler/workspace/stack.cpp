#include "compiler/workspace/stack.h"

#include "compiler/bind/bind.h"
#include "compiler/bind/header.h"
#include "compiler/bind/sheets.h"
#include "compiler/games/registry.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/conflicts.h"
#include "compiler/merge/order.h"
#include "compiler/merge/renaming.h"
#include "compiler/model/sheet.h"
#include "compiler/pack/writer.h"
#include "compiler/validate/derived_values.h"
#include "compiler/validate/schema_rules.h"
#include "compiler/workspace/stack_content.h"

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
    if (header.mod.title.id.empty()) {
      header.mod.relations.self.id = input.default_id;
      if (input.input.archive && input.input.path != input.input.archive_path)
        header.mod.relations.alias = file_name(input.input.path);
    }
    mods.push_back(std::move(header.mod));
    has_rules.push_back(header.has_rules);
  }
  warn_of_repeats(inputs, mods, report);
  std::vector<PendingMod> pending;
  for (const auto [index, lacks_requirement] : load_order(mods, baseline.unfinished, report))
    pending.push_back(
        {inputs[index], {std::move(mods[index]), has_rules[index]}, lacks_requirement});
  return pending;
}

// The next mod of the stack, with its edits.
Mod bind_next(Stack& stack, PendingMod pending, Names& names, Arena& arena, Report& report) {
  const Game& game = stack.baseline->game;
  const auto origin = static_cast<Origin>(stack.mods.size());
  Mod mod = std::move(pending.header.mod);
  const Earlier earlier{stack.merged.back(), stack.removals, names, &mod, stack.rules()};
  const Input& input = pending.input.input;
  const auto bind = [&] {
    if (input.native_game && input.native_game != &game) {
      throw Failure(codes::wrong_format, input.name,
                    formatted("this is a mod for the game {}, not {}", input.native_game->id,
                              stack.baseline->schema().game));
    }
    if (mod.is_foundation && origin > 0) {
      throw Failure(
          codes::bad_order, mod.files.front()->name(),
          formatted("a mod with {} takes the place of the baseline, so it must be the first",
                    directives::base.name));
    }
    if (input.native_game) mod = game.format->read_mod(input, origin, earlier.rules, arena, report);
    warn_of_other_baseline(pending.input.parts, stack.baseline->hashes.ruleset, report);
    if (pending.header.has_rules)
      bind_mod({game, arena, report, origin, &earlier}, pending.input.parts, stack.baseline->rules,
               stack.lineage.renames, mod);
  };
  // If a required mod is missing, each mention of its entries would be one more error, so this mod
  // is not bound.
  if (pending.lacks_requirement || !report.attempt(bind, input.name)) mod.is_complete = false;
  return mod;
}

// A few broken references are slips. If many are broken, the mods were written for other rules. Two
// rulesets of one game share many ids, so even then about half of the references may resolve.
void doubt_baseline(const Stack& stack, ReferenceCount references, Report& report) {
  constexpr std::size_t fewest_broken = 4;
  if (references.broken < fewest_broken || references.broken * 5 <= references.all * 2) return;
  report.add(codes::doubtful_input, "",
             formatted("{} of {} lead nowhere; is the baseline the right one? {}",
                       references.broken, counted(references.all, "reference"),
                       stack.mods.empty()
                           ? "It must be a whole ruleset, and not a mod"
                           : "If a mod builds on another mod or ruleset, give that one before it"));
}

Validation validation_of(const Stack& stack, const Report& report) {
  const Baseline& baseline = *stack.baseline;
  return {baseline.rules,           stack.rules(),
          report.error_count() > 0, baseline.phrasebook.get(),
          baseline.unfinished.name, stack.mods};
}

void check_rules(const Stack& stack, Report& report) {
  // With a file unread, every reference into it would be one more error.
  if (!std::ranges::all_of(stack.mods, &Mod::is_complete)) return;
  const Baseline& baseline = *stack.baseline;
  Report found;
  baseline.game.rules->check(validation_of(stack, report), found);
  const bool checks_changes_only = !stack.mods.empty() &&
                                   !has_lost_entries(baseline.rules, stack.rules()) &&
                                   baseline.is_valid();
  const ReferenceCount references =
      check_schema_rules(stack.rules(), checks_changes_only ? baseline.rules : absent_value,
                         stack.removals, stack.lineage.renames, report);
  doubt_baseline(stack, references, report);
  // Hide the warnings that the baseline gives by itself. If the baseline is a pack of a third
  // party's game, hide its errors too, since the pack may be older than the rule that finds them.
  const bool is_frozen = baseline.game.has_foreign_baseline && baseline.is_from_pack;
  report.absorb(std::move(found), [&](const Diagnostic& diagnostic) {
    const bool is_excusable =
        diagnostic.severity == Severity::error ? is_frozen : !stack.mods.empty();
    return !is_excusable || !baseline.has_finding(diagnostic);
  });
}

// A pack's history has a list whole for each mod that adds to it or removes from it. Returns the
// new count of such items.
std::size_t count_old_items(std::size_t count, const Mod& mod, const Value& before,
                            std::string_view name) {
  constexpr std::size_t most = 10'000'000;
  const Path* last = nullptr;
  for (const Edit& edit : mod.edits) {
    if (edit.changes_items() && (!last || *last != edit.path))
      count += value_at(before, edit.path).items().size();
    last = &edit.path;
  }
  if (count <= most) return count;
  throw Failure(
      codes::too_large, name,
      formatted(
          "the lists that a stack's mods change may have at most {}, counting a list again for "
          "each mod that changes it; join some of the mods into one",
          counted(most, "item")));
}

PackContents contents_of(const Stack& stack) {
  const Baseline& baseline = *stack.baseline;
  return {baseline.schema(), baseline.hashes.ruleset,    stack.finished, stack.mods, stack.lineage,
          &stack.content,    &baseline.lineage().renames};
}

Stack merge(const SharedBaseline& baseline, std::span<const ModInput> inputs, Report& report) {
  const auto arena = std::make_shared<Arena>();
  arena->retain(baseline);
  Stack stack{baseline, arena};
  Names names = baseline->take_names();
  names.follow(stack.lineage.renames);
  std::size_t old_items = 0;
  for (PendingMod& pending : read_headers(*baseline, inputs, report)) {
    const ModInput& input = pending.input;
    Mod mod = bind_next(stack, std::move(pending), names, *arena, report);
    for (const SharedFile& file : mod.files) arena->retain(file);
    const Value before = mod.start_or(stack.merged.back());
    old_items = count_old_items(old_items, mod, before, input.input.name);
    warn_of_conflicts(mod, stack.mods, before, stack.removals, report);
    stack.merged.push_back(
        with_derived_values(baseline->schema(), apply_edits(before, mod.edits, *arena), before,
                            static_cast<Origin>(stack.mods.size()), *arena, report));
    stack.finished.push_back(baseline->game.rules->finish(stack.merged, *arena));
    record_renames(mod.renames, stack.merged.back(), stack.lineage.renames, report);
    trace_removals(mod, stack.removals);
    stack.mods.push_back(std::move(mod));
    take_content(input, stack, report);
  }
  baseline->give_back(std::move(names));
  return stack;
}

// Only the merged rules tell what the mods ask for, whatever their format.
SharedBaseline baseline_for(const SharedBaseline& usual, std::span<const ModInput> inputs) {
  if (usual->alternatives.empty()) return usual;
  Report ignored;
  const Stack trial = merge(usual, inputs, ignored);
  return alternative_or_self(usual, [&](const Baseline& other) {
    return usual->game.rules->belongs_on(validation_of(trial, ignored), other.unfinished.name);
  });
}

}  // namespace

Stack compile(const SharedBaseline& baseline, std::span<const ModInput> inputs, Report& report) {
  Stack stack = merge(baseline_for(baseline, inputs), inputs, report);
  check_rules(stack, report);
  finish_content(stack, report);
  return stack;
}

std::size_t Stack::index_of(std::string_view argument) const {
  const auto found = std::ranges::find(whereabouts, argument, &Whereabouts::argument);
  if (found == whereabouts.end())
    throw Failure(codes::usage, argument, "this is not among the mods");
  return static_cast<std::size_t>(found - whereabouts.begin());
}

std::vector<Title> Stack::titles() const {
  std::vector<Title> all;
  for (const Mod& mod : mods) all.push_back(mod.title);
  return all;
}

std::string Stack::caveat() const {
  std::string lines = baseline->caveat(Baseline::Choice::made);
  const auto add = [&](const std::string& line) {
    lines += (lines.empty() ? "" : "\n") + printable(line);
  };
  for (const Mod& mod : mods) {
    if (!mod.converted_from.empty())
      add(formatted("Only the game's own files were read. To check or fix their source, give {}",
                    mod.converted_from));
    for (const auto& [part, lack] : mod.skipped_parts) {
      if (!lack.empty()) add(formatted("{} is skipped: it waits for {}.", part, lack));
    }
  }
  return lines;
}

Stamp Stack::stamp() const {
  const std::string& game = baseline->schema().game;
  const Hashes hashes = hashes_of(game, rules());
  return {game, hashes.ruleset, hashes.gameplay, baseline->hashes.ruleset, {}};
}

Pack Stack::pack() const {
  return write_pack(contents_of(*this));
}

std::size_t Stack::pack_size() const {
  return compiler::pack_size(contents_of(*this));
}

Pack pack_of(const Baseline& baseline) {
  return pack_of(baseline.finished(), baseline.hashes.ruleset);
}

}  // namespace rulepack::compiler
