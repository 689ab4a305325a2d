// The operations that start from a baseline and mods.
#include "compiler/export/json_schema.h"
#include "compiler/export/mod.h"
#include "compiler/export/starter.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/safe_fixes.h"

namespace rulepack::compiler {
namespace {

// A link holds one mod, as compact JSON.
void warn_if_too_long_for_link(const Stack& stack, Report& report) {
  const Baseline& baseline = *stack.baseline;
  if (!baseline.game.links || stack.mods.size() != 1 || report.error_count() > 0) return;
  const Mod& mod = stack.mods.front();
  const std::size_t length = baseline.game.links->length_of(
      json_text(mod_json(baseline.game, baseline.schema(), baseline.rules,
                         baseline.lineage().renames, mod, {.syntax = Syntax::json}),
                false));
  if (length <= baseline.game.links->limit()) return;
  report.add(
      codes::too_long_for_link, mod.files.front()->name(),
      formatted("this mod would take {} in a link, and the game allows {}; shorten it, or share it "
                "as a file",
                counted(length, "character"), baseline.game.links->limit()));
}

OperationResult packed(const Stack& stack) {
  Pack pack = stack.pack();
  Summary summary = summary_of(pack);
  summary.caveat = stack.caveat();
  return {std::move(summary), std::move(pack)};
}

// The first mod of a folder says which game it is, unless the options do. That mod's own job
// reports its errors.
SharedBaseline baseline_for(Workspace& workspace, const Options& options, const std::string& first,
                            Report& report) {
  std::vector<ModInput> mods;
  if (Report ignored; options.game.empty() && options.baseline.empty())
    mods.push_back(open_mod(workspace.files(), first, {}, ignored));
  return workspace.baseline(options, mods, report);
}

}  // namespace

OperationResult perform_new(Workspace& workspace, const Options& options, Report& report) {
  const SharedBaseline baseline = workspace.baseline(options, {}, report);
  if (!baseline) return {};
  return {.document = starter_mod(baseline->game, baseline->schema(), baseline->rules)};
}

OperationResult perform_schema(Workspace& workspace, const Options& options, Report& report) {
  const SharedBaseline baseline = workspace.baseline(options, {}, report);
  if (!baseline) return {};
  return {.document = json_schema(baseline->game, baseline->schema(), baseline->rules,
                                  options.yaml ? Syntax::yaml : Syntax::json)};
}

OperationResult perform_check(Workspace& workspace, const Options& options, Report& report) {
  const auto stack = workspace.stack(options, report);
  if (stack) warn_if_too_long_for_link(*stack, report);
  if (!stack || report.failed()) return {};
  Summary summary{.stamp = stack->stamp(),
                  .mods = stack->titles(),
                  .lineage = stack->lineage,
                  .caveat = stack->caveat()};
  if (options.wants_pack_size()) summary.size = stack->pack_size();
  summary.baseline = std::exchange(summary.stamp.baseline, std::nullopt);
  return {std::move(summary)};
}

std::optional<Fixes> fix_mods(Workspace& workspace, Options options, Report& report) {
  if (options.inputs.empty())
    throw Failure(codes::usage, "", "only mods are fixed, so give one or more");
  for (const std::string& input : options.inputs) {
    if (input == "-" || is_link(input) || workspace.files().kind(input) == FileKind::special)
      throw Failure(codes::usage, "", "only a mod in a file or folder can be fixed");
  }
  Report of_mods;  // A check of the fixed mods tells what is left of these.
  for (const ModInput& mod : workspace.open_mods(options, of_mods)) {
    if (mod.input.archive && options.inputs.size() == 1)
      throw Failure(codes::usage, mod.input.archive_path, "a zip cannot be fixed; unpack it first");
  }
  if (options.loaded) return safe_fixes(workspace.files(), options, {&options.inputs, 1});
  report.absorb(std::move(of_mods));
  return std::nullopt;
}

std::optional<Fixes> fix_each(Workspace& workspace, Options options, const std::string& folder,
                              Report& report) {
  const std::vector<std::string> paths = find_mods(workspace.files(), {.folder = folder});
  options.loaded = baseline_for(workspace, options, paths.front(), report);
  if (!options.loaded) return std::nullopt;
  std::vector<std::vector<std::string>> stacks;
  for (auto& [path, stack] :
       with_requirements(workspace.files(), {paths.begin(), paths.end()}, options))
    stacks.push_back(std::move(stack));
  return safe_fixes(workspace.files(), options, stacks);
}

OperationResult perform_build(Workspace& workspace, const Options& options, Report& report) {
  const auto stack = workspace.stack(options, report);
  return stack && !report.failed() ? packed(*stack) : OperationResult();
}

std::optional<Batch> build_each(Workspace& workspace, Options options, BatchOptions batch,
                                Report& report) {
  std::optional<Batch> built;
  report.attempt([&] {
    const ReadLog& files = workspace.files();
    const std::vector<std::string> paths = find_mods(files, batch);
    options.loaded = baseline_for(workspace, options, paths.front(), report);
    if (!options.loaded) return;
    report_warnings_of(*options.loaded, true, report);
    const SharedBaseline earlier =
        workspace.earlier_baseline(options, *options.loaded, true, report);
    if (!earlier && !options.since.empty()) return;
    batch.on_stack = [&](const Stack& stack, Report& own) {
      warn_of_update(stack, earlier, own);
      if (!batch.on_pack) warn_if_too_long_for_link(stack, own);
    };
    built = compile_each(files, options, paths, batch, report);
    warn_of_strays(files, batch, paths, files.paths(), report);
  });
  return built;
}

}  // namespace rulepack::compiler
