#include "compiler/workspace/rulesets.h"

#include "compiler/workspace/identify.h"
#include "compiler/workspace/reproduce.h"

namespace rulepack::compiler {

Input open_any(const Workspace& workspace, const Options& options, const std::string& argument) {
  return open_input(workspace.files(), argument, Expect::anything, options);
}

Input open_only_input(const Workspace& workspace, const Options& options) {
  Input input = open_any(workspace, options, options.inputs.front());
  if (input.is_ambiguous) input.kind = InputKind::mod;
  return input;
}

std::optional<Unpacked> ruleset_of(Workspace& workspace, const Options& options, Input input,
                                   Report& report) {
  const std::string name = input.argument();
  const Files& files = workspace.files();
  if (input.kind == InputKind::pack)
    return Unpacked(adopt_pack(std::move(input.bytes), name), name);
  if (input.kind == InputKind::hash)
    return Unpacked(reproduce_hash(files, options, input.bytes, report), name);
  std::optional<Stack> stack;
  if (input.kind == InputKind::baseline || input.kind == InputKind::game) {
    if (input.is_ambiguous) {
      report.add(codes::doubtful_input, name,
                 formatted("this is read as a whole ruleset; to be a mod, it needs {}",
                           input.is_folder ? "a mod.yaml" : "a name"));
    }
    stack = workspace.stack({.game = input.kind == InputKind::game ? "" : options.game,
                             .baseline = input.path.empty() ? "-" : name,
                             .include = options.include,
                             .phrasebook = options.phrasebook},
                            report);
  } else if (input.kind == InputKind::mod || input.is_folder) {
    stack = workspace.stack(options, report, std::move(input));
  } else {
    return Unpacked(reproduce_stamp(files, options, stamp_in(input.bytes, name), report), name);
  }
  if (!stack || report.error_count() > 0) return std::nullopt;
  return Unpacked(stack->pack(), name, stack->baseline->unfinished.schema);
}

std::optional<Unpacked> first_ruleset(Workspace& workspace, const Options& options,
                                      Report& report) {
  return ruleset_of(workspace, options, open_only_input(workspace, options), report);
}

std::optional<Side> side_of(Workspace& workspace, const Options& options, Input input,
                            Report& report) {
  Side side{input.argument(), {}, std::nullopt};
  const bool is_save = input.kind == InputKind::save;
  if (is_save) side.stamp = stamp_in(input.bytes, input.name);
  if (side.name.empty()) side.name = "stamp " + side.stamp.ruleset.hex().substr(0, 8);
  try {
    side.pack = ruleset_of(workspace, options, std::move(input), report);
  } catch (const Failure& failure) {
    if (!is_save || !failure.is(codes::not_reproducible)) throw;
    report.add(codes::not_compared, side.name,
               formatted("its fields cannot be listed: {}", failure.what()));
    return side;
  }
  if (!side.pack) return std::nullopt;
  side.stamp = summary_of(side.pack->pack()).stamp;
  return side;
}

}  // namespace rulepack::compiler
