// The operations that start from mods and a baseline.
#include "compiler/games/registry.h"
#include "compiler/merge/conflicts.h"
#include "compiler/rules/growth.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/workspace.h"
#include "compiler/write/json_schema.h"
#include "compiler/write/starter.h"

namespace rulepack::compiler {
namespace {

bool names_baseline(const Request& request) {
  return request.loaded || !request.game.empty() || !request.baseline.empty();
}

void tell_warnings(const Baseline& baseline, bool has_mods, Report& report) {
  if (has_mods && baseline.game.has_foreign_baseline) return;
  for (const SharedFile& file : baseline.unfinished.files) report.note_file(file->name());
  for (const Diagnostic& warning : baseline.warnings) report.add(warning);
}

void warn_of_update(const Stack& stack, const SharedBaseline& earlier, Report& report) {
  if (!earlier) return;
  for (const Mod& mod : stack.mods)
    warn_of_moved_baseline(mod, earlier->rules, stack.baseline->rules, report);
}

// Only a pack has the schema that was shipped with it.
bool has_only_grown(const Files& files, const Request& request, const Schema& now, Report& report) {
  Input old = open_input(files, request.since, Expect::baseline);
  if (old.kind != InputKind::pack) return true;
  const Unpacked pack(adopt_pack(std::move(old.bytes), old.name), old.name);
  return pack.pack().game() != now.game ||
         check_growth(pack.ruleset(), now, request.game.empty() ? request.baseline : request.game,
                      report);
}

}  // namespace

Report report_for(WarningPolicy policy) {
  const std::vector<Code> warnings = warning_codes();
  const std::vector<std::string> allowed = policy.allowed;
  Report report(std::move(policy));
  for (const std::string& code : allowed) {
    if (std::ranges::count(warnings, code, &Code::name) > 0) continue;
    report.add(
        codes::usage, "",
        compose("only a warning can be allowed, and {} is not the code of one{}", in_quotes(code),
                did_you_mean(report.speller().nearest(code, warnings, &Code::name))));
  }
  return report;
}

Summary summary_of(const Built& built) {
  Summary summary = summary_of(built.pack);
  summary.caveat = built.baseline->caveat();
  return summary;
}

SharedBaseline Workspace::baseline(const BaselineChoice& choice, Report& report) {
  KeptBaseline& kept = baselines_[choice];
  if (!kept.baseline) {
    const ReadLog log(static_cast<const Files&>(files_));
    kept = {read_baseline(log, choice, report), log.paths(), log.folders()};
  }
  return kept.baseline;
}

void Workspace::forget(std::string_view path) {
  const std::string changed = normal_path(path);
  const auto is_it = [&](const std::string& file) { return normal_path(file) == changed; };
  const auto holds_it = [&](const std::string& folder) {
    return changed.starts_with(join_path(normal_path(folder), ""));
  };
  std::erase_if(baselines_, [&](const auto& each) {
    return std::ranges::any_of(each.second.files, is_it) ||
           std::ranges::any_of(each.second.folders, holds_it);
  });
}

SharedBaseline Workspace::baseline(const Request& request, std::span<const ModInput> mods,
                                   Report& report) {
  const std::string game = names_baseline(request) ? request.game : std::string(game_of(mods).id);
  last_baseline_ =
      request.loaded ? request.loaded
                     : baseline({game, request.baseline, request.include, request.uniques}, report);
  return last_baseline_;
}

SharedBaseline Workspace::earlier_baseline(const Request& request, const Baseline& now,
                                           Report& report) {
  if (request.since.empty()) return nullptr;
  if (&now.game == &studio_game && !has_only_grown(files_, request, now.schema(), report))
    return nullptr;
  SharedBaseline earlier =
      baseline({request.game, request.since, request.include, {}, true}, report);
  if (!earlier || earlier->schema().game == now.schema().game) return earlier;
  throw Failure(codes::usage, request.since,
                compose("this is a baseline of another game, {}", earlier->schema().game));
}

std::optional<Stack> Workspace::stack_of(const Request& request, std::optional<Input> opened,
                                         Report& report, StackOptions options) {
  // A game that is named has a say in how its mods are read. Their faults come first all the same.
  Report of_baseline = report.fresh();
  SharedBaseline loaded = names_baseline(request) ? baseline(request, {}, of_baseline) : nullptr;
  const ModOptions how{loaded ? &loaded->game : nullptr, request.loose_files_include};
  std::vector<ModInput> mods;
  if (opened) {
    mods.push_back(open_mod(std::move(*opened), how, report));
  } else {
    for (const std::string& input : request.inputs)
      mods.push_back(open_mod(files_, input, how, report));
  }
  if (!names_baseline(request)) loaded = baseline(request, mods, of_baseline);
  report.absorb(std::move(of_baseline));
  if (!loaded) return std::nullopt;

  if (!request.loaded) tell_warnings(*loaded, !mods.empty(), report);
  Stack stack = compile(loaded, mods, report, options);
  warn_of_update(stack, earlier_baseline(request, *loaded, report), report);
  return stack;
}

std::optional<Stack> Workspace::stack(const Request& request, Report& report,
                                      StackOptions options) {
  return guarded(report, [&] { return stack_of(request, std::nullopt, report, options); });
}

std::optional<Stack> Workspace::draft(const Request& request, Report& report) {
  std::optional<Stack> drafted;
  report.attempt(
      [&] { drafted = stack_of(request, std::nullopt, report, {.records_resolutions = true}); });
  return drafted;
}

std::optional<Summary> Workspace::check(const Request& request, bool with_size, Report& report) {
  return guarded(report, [&]() -> std::optional<Summary> {
    const auto checked = stack(request, report);
    if (!checked) return std::nullopt;
    if (with_size) return summary_of(Built{checked->pack(), checked->baseline});
    const std::string& game = checked->baseline->schema().game;
    const Value& rules = checked->rules();
    const Hashes hashes = hashes_of(game, rules);
    return Summary{{game, hashes.ruleset, hashes.gameplay, std::nullopt, {}},
                   checked->baseline->hashes.ruleset,
                   std::nullopt,
                   checked->titles(),
                   false,
                   checked->baseline->caveat()};
  });
}

std::optional<Built> Workspace::build(const Request& request, Report& report) {
  return guarded(report, [&] {
    const auto checked = stack(request, report);
    return checked ? std::optional(Built{checked->pack(), checked->baseline}) : std::nullopt;
  });
}

std::optional<Batch> Workspace::each(const Request& request, BatchOptions options, Report& report) {
  std::optional<Batch> batch;
  report.attempt([&] {
    const std::vector<std::string> paths = find_mods(files_, options);
    std::vector<ModInput> first;  // It says which game it is. Its own job reports its faults.
    if (Report ignored; !names_baseline(request))
      first.push_back(open_mod(files_, paths.front(), {}, ignored));
    const SharedBaseline loaded = baseline(request, first, report);
    if (!loaded) return;
    tell_warnings(*loaded, true, report);
    const SharedBaseline earlier = earlier_baseline(request, *loaded, report);
    if (!earlier && !request.since.empty()) return;
    options.loose_files_include = request.loose_files_include;
    options.on_stack = [&](const Stack& stack, Report& own) {
      warn_of_update(stack, earlier, own);
    };
    batch = compile_each(files_, loaded, paths, options, report);
    warn_of_strays(files_, options, paths, files_.paths(), report);
  });
  return batch;
}

std::optional<std::string> Workspace::starter(const Request& request, Report& report) {
  return guarded(report, [&] {
    const SharedBaseline loaded = baseline(request, {}, report);
    return loaded ? std::optional(starter_mod(loaded->game, loaded->schema(), loaded->rules))
                  : std::nullopt;
  });
}

std::optional<std::string> Workspace::editor_schema(const Request& request, Syntax syntax,
                                                    Report& report) {
  return guarded(report, [&] {
    const SharedBaseline loaded = baseline(request, {}, report);
    return loaded
               ? std::optional(json_schema(loaded->game, loaded->schema(), loaded->rules, syntax))
               : std::nullopt;
  });
}

}  // namespace rulepack::compiler
