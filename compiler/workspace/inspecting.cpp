// The operations that take any input, and look at the ruleset that it stands for.
#include "compiler/merge/renaming.h"
#include "compiler/pack/stored.h"
#include "compiler/syntax/formats.h"
#include "compiler/workspace/explain.h"
#include "compiler/workspace/mod_lists.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/reproduce.h"
#include "compiler/workspace/rulesets.h"

namespace rulepack::compiler {
namespace {

Comparison compare_with_baseline(const History& history, std::string name) {
  const Ruleset baseline = history.baseline({});
  const auto arena = arena_on(baseline);
  std::vector<Change> changes = compare_across_renames(baseline, history.ruleset(), *arena);
  const Match match = match_of(changes);
  return {match,
          "the baseline",
          std::move(name),
          std::move(changes),
          {arena, history.ruleset().arena},
          std::nullopt,
          {baseline.rules, history.rules()},
          {{}, history.titles()},
          diff_content(baseline.content, history.ruleset().content)};
}

Comparison compare_sides(const Side& before, const Side& after) {
  Comparison comparison{before.stamp.match(after.stamp), before.name, after.name, {}};
  if (comparison.match == Match::different_game) return comparison;
  comparison.titles = {before.mods.value_or(std::vector<Title>()),
                       after.mods.value_or(std::vector<Title>())};
  if (before.mods && after.mods) comparison.mods = comparison.titles;
  if (!before.history || !after.history) return comparison;
  const auto arena = arena_on(before.history->ruleset());
  comparison.rules = {before.history->rules(), after.history->rules()};
  comparison.changes =
      compare_across_renames(before.history->ruleset(), after.history->ruleset(), *arena);
  comparison.content =
      diff_content(before.history->ruleset().content, after.history->ruleset().content);
  comparison.arenas = {arena, after.history->ruleset().arena};
  return comparison;
}

// The mods that the input names if it is a save with a list.
std::optional<std::vector<Title>> mods_listed_by(const Input& input, Report& report) {
  if (input.kind != InputKind::save) return std::nullopt;
  return mods_listed_in(input.bytes, stamp_in(input.bytes, input.name), input.name, report);
}

void take_listed_mods(Summary& summary, const Input& input, Report& report) {
  auto listed = mods_listed_by(input, report);
  summary.has_listed_mods = listed.has_value();
  if (listed) summary.mods = with_details(std::move(*listed), summary.mods);
}

// If the rules cannot be found, the save's list tells the player which mods would give them.
Pack reproduce_save(const Files& files, const Options& options, const Input& save, Report& report) {
  try {
    return reproduce_stamp(files, options, stamp_in(save.bytes, save.argument()), report);
  } catch (const Failure& failure) {
    const auto listed =
        failure.is(codes::not_reproducible) ? mods_listed_by(save, report) : std::nullopt;
    if (!listed || listed->empty()) throw;
    std::vector<std::string> labels(listed->size());
    std::ranges::transform(*listed, labels.begin(), label_of);
    throw Failure(
        codes::not_reproducible, failure.file(),
        formatted("the save was made with {}, but {}", joined(labels, " and "), failure.what()));
  }
}

// Whoever compares a sheet with another, or with a baseline, may well mean it as a whole ruleset.
void warn_of_sheet(const Input& input, const Input& other, Report& report) {
  if (input.kind != InputKind::mod || !input.is_ambiguous ||
      (!other.is_ambiguous && other.kind != InputKind::baseline))
    return;
  report.add(codes::doubtful_input, input.name,
             "this sheet is read as a mod, so a deleted row or a cleared cell is no change; to "
             "compare all of it, "
             "first build a pack from it as the baseline");
}

std::optional<Comparison> compare(Workspace& workspace, const Options& options, Report& report) {
  if (options.inputs.size() == 1) {
    Input first = open_only_input(workspace, options);
    const std::string name = first.argument();
    const auto listed = mods_listed_by(first, report);
    const auto history = ruleset_of(workspace, options, std::move(first), report);
    if (!history) return std::nullopt;
    Comparison comparison = compare_with_baseline(
        *history, name.empty() ? "stamp " + history->stamp().ruleset.hex().substr(0, 8) : name);
    if (listed) {
      comparison.titles.second = with_details(*listed, history->titles());
      comparison.mods = comparison.titles;
    }
    return comparison;
  }
  Input first = open_any(workspace, options, options.inputs[0]);
  Input second = open_any(workspace, options, options.inputs[1]);
  warn_of_sheet(first, second, report);
  warn_of_sheet(second, first, report);
  const auto before = side_of(workspace, options, std::move(first), report);
  const auto after = side_of(workspace, options, std::move(second), report);
  return before && after ? std::optional(compare_sides(*before, *after)) : std::nullopt;
}

}  // namespace

Summary summary_of(const Pack& pack) {
  return {{std::string(pack.game()), pack.ruleset_hash(), pack.gameplay_hash(), std::nullopt, {}},
          pack.baseline_hash(),
          pack.bytes().size(),
          titles_of(pack),
          lineage_of(pack),
          inventory_of(pack)};
}

OperationResult perform_info(Workspace& workspace, const Options& options, Report& report) {
  Input input = open_only_input(workspace, options);
  const InputKind kind = input.kind;
  Summary summary;
  if (kind == InputKind::save) {
    const Stamp stamp = stamp_in(input.bytes, input.name);
    const auto stored = usable_entry(workspace.files(), options.store, stamp.ruleset, report);
    summary = stored ? summary_of(stored->pack()) : Summary{{}, stamp.baseline};
    summary.stamp = stamp;
    take_listed_mods(summary, input, report);
  } else if (const auto history = ruleset_of(workspace, options, std::move(input), report)) {
    summary = summary_of(history->pack());
  }
  summary.input = kind;
  return {std::move(summary)};
}

OperationResult perform_stamp(Workspace& workspace, const Options& options, Report& report) {
  Input input = open_only_input(workspace, options);
  auto mods = options.mod_list ? mods_listed_by(input, report) : std::nullopt;
  const auto history = ruleset_of(workspace, options, std::move(input), report);
  if (!history) return {};
  Stamp stamp = history->stamp();
  stamp.patch = history->patch();
  if (!options.portable) stamp.baseline.reset();
  if (!options.mod_list) return {.document = stamp.text()};
  if (!mods) mods = known_mods(*history);
  if (!mods)
    throw Failure(codes::not_reproducible, "",
                  "these rules were rebuilt from a stamp alone, so their mods are not known");
  return {.data = ModList{mod_list_of(stamp.ruleset, *mods)}, .document = stamp.text()};
}

OperationResult perform_explain(Workspace& workspace, const Options& options, Report& report) {
  const auto history = first_ruleset(workspace, options, report);
  return history ? OperationResult{explain_path(*history, options.inputs[1])} : OperationResult();
}

OperationResult perform_diff(Workspace& workspace, const Options& options, Report& report) {
  const std::string& format = options.format;
  if (!is_one_of(format, {"", "json", "text", "github", "markdown", "html"}))
    throw Failure(codes::usage, "", "format must be json, text, markdown or html");
  auto comparison = compare(workspace, options, report);
  if (!comparison) return {};
  OperationResult result;
  if (!format.empty() && format != "json")
    result.document = format == "html"       ? comparison_html(*comparison)
                      : format == "markdown" ? comparison_markdown(*comparison)
                                             : comparison_text(*comparison);
  result.data = std::move(*comparison);
  return result;
}

OperationResult perform_reproduce(Workspace& workspace, const Options& options, Report& report) {
  const Input input = open_any(workspace, {}, options.inputs.front());
  if (input.kind == InputKind::pack || (input.is_folder && !input.archive)) {
    throw Failure(codes::usage, input.name,
                  formatted("this is a {}; reproduce takes a hash, a stamp or a save",
                            input.is_folder ? "folder" : "pack already"));
  }
  Pack pack = input.kind == InputKind::hash
                  ? reproduce_hash(workspace.files(), options, input.bytes, report)
                  : reproduce_save(workspace.files(), options, input, report);
  Summary summary = summary_of(pack);
  summary.input = InputKind::hash;
  take_listed_mods(summary, input, report);
  return {std::move(summary), std::move(pack)};
}

OperationResult perform_verify(Workspace& workspace, const Options& options, Report& report) {
  std::vector<Verified> verified;
  for (const std::string& path : options.inputs) {
    const auto verify = [&] {
      const Unpacked pack(read_pack(workspace.files(), path), display_name(path));
      pack.verify();
      verified.push_back({pack.file(), pack.pack().ruleset_hash()});
    };
    report.attempt(verify, path);
  }
  return {std::move(verified)};
}

std::vector<Summary> summarize_store(const Files& files, const std::string& store, bool verifies,
                                     Report& report) {
  std::vector<Summary> entries;
  const auto take = [&](const Hash& hash) {
    if (!verifies) {
      if (const auto pack = open_entry(files, store, hash)) entries.push_back(summary_of(*pack));
    } else if (const auto entry = verified_entry(files, store, hash)) {
      entries.push_back(summary_of(entry->pack()));
    }
  };
  Report damage;
  report.attempt([&] {
    if (!files.is_folder(store)) throw Failure(codes::cannot_read, store, "there is no such store");
    for (const Hash& hash : list_store(files, store)) damage.attempt([&] { take(hash); });
  });
  for (const Diagnostic& error : damage.sorted()) {
    verifies ? report.add(error)
             : report.add(codes::damaged_entry, error.location.file, error.message);
  }
  return entries;
}

}  // namespace rulepack::compiler
