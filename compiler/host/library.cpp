// The functions of the public header: a workspace over the caller's files and the disk.
#include <rulepack/compiler.h>

#include "compiler/base/memory_files.h"
#include "compiler/host/disk.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

Outcome build(const BuildOptions& options) {
  const MemoryFiles files(options.files, &disk());
  Report report = report_for({options.strict, options.allow});
  if (report.failed()) return {std::nullopt, report.sorted()};
  const auto built = Workspace(files).build({.inputs = options.mods,
                                             .game = options.game,
                                             .baseline = options.baseline,
                                             .loose_files_include = options.loose_files_include,
                                             .uniques = options.uniques,
                                             .loaded = options.loaded},
                                            report);
  return {built ? std::optional(built->pack) : std::nullopt, report.sorted()};
}

BaselineOutcome load_baseline(const BaselineOptions& options) {
  const MemoryFiles files(options.files, &disk());
  Report report;
  const auto stack = Workspace(files).stack(
      {.game = options.game, .baseline = options.baseline, .uniques = options.uniques}, report);
  return {stack ? stack->baseline : nullptr, report.sorted()};
}

Outcome reproduce(std::string_view save, const ReproduceOptions& options) {
  const MemoryFiles files(options.files, &disk());
  Report report;
  auto pack = Workspace(files).reproduce(
      {.game = options.game, .baseline = options.baseline, .store = options.store}, save, report);
  return {std::move(pack), report.sorted()};
}

}  // namespace rulepack::compiler
