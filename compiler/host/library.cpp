// The functions of the public header: a workspace over the caller's files and the disk.
#include "compiler/host/library.h"

#include "compiler/base/memory_files.h"
#include "compiler/host/disk.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/reproduce.h"

namespace rulepack::compiler {
namespace {

void list_watch_paths(const Workspace& workspace, std::vector<std::string>* watch_paths) {
  if (!watch_paths) return;
  const std::set<std::string> paths = workspace.files().take_all();
  watch_paths->assign(paths.begin(), paths.end());
}

}  // namespace

Outcome build(const BuildOptions& options) {
  return build_watching(options, options.watch_paths);
}

Outcome build_watching(const BuildOptions& options, std::vector<std::string>* watch_paths) {
  const MemoryFiles files(options.files, &disk());
  const Options own{.inputs = options.mods,
                    .game = options.game,
                    .baseline = options.baseline,
                    .include = options.include,
                    .phrasebook = options.uniques,
                    .assets = options.assets,
                    .allow = options.allow,
                    .strict = options.strict,
                    .loose_files_include = options.loose_files_include,
                    .loaded = options.loaded};
  Report report = report_for(own);
  Workspace workspace(files);
  auto result =
      report.failed() ? std::nullopt : perform(*find_operation("build"), workspace, own, report);
  list_watch_paths(workspace, watch_paths);
  return {result ? std::move(result->pack) : std::nullopt, report.sorted()};
}

BaselineOutcome load_baseline(const BaselineOptions& options) {
  const MemoryFiles files(options.files, &disk());
  Report report;
  Workspace workspace(files);
  const auto stack = workspace.stack({.game = options.game,
                                      .baseline = options.baseline,
                                      .include = options.include,
                                      .phrasebook = options.uniques,
                                      .assets = options.assets},
                                     report);
  list_watch_paths(workspace, options.watch_paths);
  return {stack && !report.failed() ? stack->baseline : nullptr, report.sorted()};
}

Outcome reproduce(std::string_view save, const ReproduceOptions& options) {
  const MemoryFiles files(options.files, &disk());
  const Options own{.game = options.game,
                    .baseline = options.baseline,
                    .include = options.include,
                    .store = options.store,
                    .loaded = options.loaded};
  Report report;
  std::optional<Pack> pack;
  report.attempt([&] { pack = reproduce_stamp(ReadLog(files), own, stamp_in(save, ""), report); });
  return {report.failed() ? std::nullopt : std::move(pack), report.sorted()};
}

}  // namespace rulepack::compiler
