// The functions of the public header: a workspace over the caller's files and the disk.
#include <rulepack/compiler.h>

#include "compiler/base/memory_files.h"
#include "compiler/host/disk.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/reproduce.h"

namespace rulepack::compiler {

Outcome build(const BuildOptions& options) {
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
  if (options.watch_paths) *options.watch_paths = workspace.files().all();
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
  if (options.watch_paths) *options.watch_paths = workspace.files().all();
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
