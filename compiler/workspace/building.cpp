// The operations that start from a baseline and mods.
#include "compiler/export/json_schema.h"
#include "compiler/export/starter.h"
#include "compiler/workspace/operations.h"

namespace rulepack::compiler {
namespace {

OperationResult packed(const Stack& stack) {
  Pack pack = stack.pack();
  Summary summary = summary_of(pack);
  summary.caveat = stack.baseline->caveat();
  return {std::move(summary), std::move(pack)};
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
  if (!stack || report.failed()) return {};
  if (options.wants_pack_size()) return {packed(*stack).data};
  Summary summary{
      .stamp = stack->stamp(), .mods = stack->titles(), .caveat = stack->baseline->caveat()};
  summary.baseline = std::exchange(summary.stamp.baseline, std::nullopt);
  return {std::move(summary)};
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
    std::vector<ModInput> first;  // It says which game it is. Its own job reports its errors.
    if (Report ignored; options.game.empty() && options.baseline.empty())
      first.push_back(open_mod(files, paths.front(), {}, ignored));
    options.loaded = workspace.baseline(options, first, report);
    if (!options.loaded) return;
    report_warnings_of(*options.loaded, true, report);
    const SharedBaseline earlier = workspace.earlier_baseline(options, *options.loaded, report);
    if (!earlier && !options.since.empty()) return;
    batch.on_stack = [&](const Stack& stack, Report& own) { warn_of_update(stack, earlier, own); };
    built = compile_each(files, options, paths, batch, report);
    warn_of_strays(files, batch, paths, files.paths(), report);
  });
  return built;
}

}  // namespace rulepack::compiler
