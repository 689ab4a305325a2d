#include "compiler/workspace/workspace.h"

#include "compiler/games/registry.h"
#include "compiler/merge/conflicts.h"
#include "compiler/merge/renaming.h"
#include "compiler/model/version.h"
#include "compiler/validate/growth.h"
#include "compiler/validate/vanished_entries.h"
#include "compiler/workspace/folders.h"

namespace rulepack::compiler {
namespace {

bool names_baseline(const Options& options) {
  return options.loaded || !options.game.empty() || !options.baseline.empty();
}

// Only a pack and a whole game have the schema that was shipped with their rules.
bool has_only_grown(const Files& files, const Options& options, const Schema& now, Report& report) {
  Input old = open_input(files, options.since, Expect::baseline);
  const auto check = [&](const Ruleset& shipped) {
    return shipped.schema->game != now.game ||
           check_growth(shipped, now, options.game.empty() ? options.baseline : options.game,
                        report);
  };
  if (old.kind == InputKind::pack)
    return check(Unpacked(adopt_pack(std::move(old.bytes), old.name), old.name).ruleset());
  if (old.kind != InputKind::game) return true;
  const SharedBaseline game = read_baseline(files, {.baseline = options.since}, report);
  return game && check(game->unfinished);
}

SharedBaseline namesake_in(const SharedBaseline& earlier, const Baseline& now) {
  return alternative_or_self(
      earlier, [&](const Baseline& each) { return each.unfinished.name == now.unfinished.name; });
}

SharedBaseline carried_over(const Baseline& earlier, const Baseline& now, std::string_view name) {
  const Schema& schema = now.schema();
  const auto arena = arena_on(earlier.unfinished);
  Ruleset old{now.unfinished.schema,
              in_type(*schema.root, earlier.unfinished.rules, *arena, of_another_version(name),
                      [](const Field&, const Trail&) {}),
              arena,
              {.renames = with_collections_renamed(earlier.lineage().renames, schema)}};
  old.rules = with_later_ids(old, now.unfinished, *arena);
  old.name = earlier.unfinished.name;
  const auto carried = std::make_shared<Baseline>(now.game, old);
  for (const SharedBaseline& other : earlier.alternatives)
    carried->alternatives.push_back(carried_over(*other, now, name));
  return carried;
}

void warn_unless_later(const std::string& shipped, const std::string& now, std::string_view file,
                       Report& report) {
  if (shipped.empty() || is_in_range(now, ">=" + shipped).value_or(true)) return;
  report.add(
      codes::doubtful_value, file,
      formatted(
          "the game had the version {} and now has {}, so mods that require {} will be refused",
          shipped, now.empty() ? "none" : now, shipped));
}

void warn_of_vanished_files(const Content& shipped, const Content& now, std::string_view folder,
                            Report& report) {
  if (!shipped.game_files || !now.game_files) return;
  std::vector<std::string> gone;
  for (const std::string& path : *shipped.game_files) {
    if (!now.game_has(path)) gone.push_back(in_quotes(path));
  }
  if (!gone.empty())
    report.add(codes::vanished_file, folder,
               formatted("the game no longer has {}, which mods may name or replace",
                         some_of(std::move(gone))));
}

// The faults of someone else's baseline would only bury those of a mod.
bool reports_baseline_faults(const Baseline& baseline, bool has_mods) {
  return !has_mods || !baseline.game.has_foreign_baseline;
}

}  // namespace

Report report_for(const Options& options) {
  const std::vector<Code> warnings = warning_codes();
  Report report({options.strict, options.allow});
  for (const std::string& code : options.allow) {
    if (std::ranges::count(warnings, code, &Code::name) > 0) continue;
    report.add(
        codes::usage, "",
        formatted("only a warning can be allowed, and {} is not the code of one{}", in_quotes(code),
                  did_you_mean(report.speller().nearest(code, warnings, &Code::name))));
  }
  return report;
}

void report_warnings_of(const Baseline& baseline, bool has_mods, Report& report) {
  if (!reports_baseline_faults(baseline, has_mods)) return;
  for (const SharedFile& file : baseline.unfinished.files) report.note_file(file->name());
  report.absorb(baseline.warnings);
}

void warn_of_update(const Stack& stack, const SharedBaseline& earlier, Report& report) {
  if (!earlier) return;
  for (const Mod& mod : stack.mods)
    warn_of_moved_baseline(mod, namesake_in(earlier, *stack.baseline)->rules, stack.baseline->rules,
                           report);
}

SharedBaseline Workspace::load(const Options& options, FromPack which, Report& report) {
  CachedBaseline& cached = baselines_[{options.game, options.baseline, options.include,
                                       options.phrasebook, options.assets, which}];
  if (cached.baseline) {
    files_.add(*cached.log);
  } else {
    cached.log = std::make_unique<const ReadLog>(static_cast<const Files&>(files_));
    cached.baseline = read_baseline(*cached.log, options, report, which);
  }
  return cached.baseline;
}

void Workspace::forget(std::string_view path) {
  const std::string changed = files_.absolute(path);
  const auto is_it = [&](const std::string& file) { return files_.absolute(file) == changed; };
  const auto holds_it = [&](const std::string& folder) {
    return lies_within(files_, folder, path);
  };
  std::erase_if(baselines_, [&](const auto& each) {
    const ReadLog& log = *each.second.log;
    return std::ranges::any_of(log.paths(), is_it) ||
           std::ranges::any_of(log.folders(), holds_it) ||
           std::ranges::any_of(log.missed(), holds_it);
  });
}

SharedBaseline Workspace::baseline(const Options& options, std::span<const ModInput> mods,
                                   Report& report) {
  Options named = options;
  if (!names_baseline(options)) named.game = game_of(mods).id;
  return last_baseline_ =
             options.loaded ? options.loaded : load(named, FromPack::with_mods, report);
}

SharedBaseline Workspace::earlier_baseline(const Options& options, const Baseline& now,
                                           bool has_mods, Report& report) {
  if (options.since.empty()) return nullptr;
  if (now.game.has_users_schema && !has_only_grown(files_, options, now.schema(), report))
    return nullptr;
  SharedBaseline earlier =
      load({.game = options.game, .baseline = options.since, .include = options.include},
           FromPack::without_mods, report);
  if (!earlier) return nullptr;
  if (earlier->schema().game != now.schema().game) {
    throw Failure(codes::usage, options.since,
                  formatted("this is a baseline of another game, {}", earlier->schema().game));
  }
  if (!has_mods) {
    warn_unless_later(earlier->lineage().game_version, now.lineage().game_version, options.baseline,
                      report);
    warn_of_vanished_files(earlier->unfinished.content, now.unfinished.content, options.assets,
                           report);
  }
  earlier = carried_over(*earlier, now, options.since);
  if (reports_baseline_faults(now, has_mods))
    warn_of_vanished_entries(namesake_in(earlier, now)->finished(), now.finished(),
                             options.baseline, report);
  return earlier;
}

std::vector<ModInput> Workspace::open_mods(Options& options, Report& report,
                                           std::optional<Input> opened) {
  // A game that is named has a say in how its mods are read. Their errors come first all the same.
  Report of_baseline = report.fresh();
  const bool is_named = names_baseline(options);
  if (is_named) options.loaded = baseline(options, {}, of_baseline);
  std::vector<ModInput> mods;
  if (opened) {
    mods.push_back(open_mod(std::move(*opened), options, report));
  } else {
    for (const std::string& input : options.inputs)
      mods.push_back(open_mod(files_, input, options, report));
  }
  if (!is_named) options.loaded = baseline(options, mods, of_baseline);
  report.absorb(std::move(of_baseline));
  return mods;
}

std::optional<Stack> Workspace::stack(const Options& given, Report& report,
                                      std::optional<Input> opened) {
  std::optional<Stack> stack;
  report.attempt([&] {
    Options options = given;
    const std::vector<ModInput> mods = open_mods(options, report, std::move(opened));
    if (!options.loaded) return;
    if (!given.loaded) report_warnings_of(*options.loaded, !mods.empty(), report);
    stack = compile(options.loaded, mods, report);
    last_baseline_ = stack->baseline;
    warn_of_update(*stack, earlier_baseline(options, *options.loaded, !mods.empty(), report),
                   report);
  });
  return stack;
}

}  // namespace rulepack::compiler
