#include "compiler/workspace/rulesets.h"

#include "compiler/model/diff.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/mod_lists.h"
#include "compiler/workspace/reproduce.h"

namespace rulepack::compiler {

namespace {

class StackHistory final : public History {
 public:
  explicit StackHistory(Stack stack)
      : stack_(std::move(stack)),
        ruleset_{stack_.baseline->unfinished.schema, stack_.rules(), stack_.arena, stack_.lineage,
                 stack_.content} {}

  const Ruleset& ruleset() const override { return ruleset_; }
  std::vector<Title> titles() const override { return stack_.titles(); }
  Stamp stamp() const override { return stack_.stamp(); }
  Pack pack() const override { return stack_.pack(); }
  std::string patch() const override { return merge_patch(stack_.finished.front(), rules()); }

  Ruleset baseline(const Step& on_step) const override {
    for (std::size_t mod = stack_.mods.size(); on_step && mod-- > 0;)
      on_step(mod, stack_.finished[mod], stack_.finished[mod + 1]);
    Ruleset first = stack_.baseline->finished();
    first.arena = stack_.arena;
    return first;
  }

  std::string_view parent_of(std::size_t mod, const Path& entry) const override {
    for (const Edit& edit : stack_.mods[mod].edits) {
      if (edit.kind == EditKind::copy && edit.path == entry) return edit.parent;
    }
    return "";
  }

 private:
  Stack stack_;
  Ruleset ruleset_;
};

}  // namespace

Input open_any(const Workspace& workspace, const Options& options, const std::string& argument) {
  return open_input(workspace.files(), argument, Expect::anything, options);
}

Input open_only_input(const Workspace& workspace, const Options& options) {
  Input input = open_any(workspace, options, options.inputs.front());
  if (input.is_ambiguous) input.kind = InputKind::mod;
  return input;
}

std::unique_ptr<History> ruleset_of(Workspace& workspace, const Options& options, Input input,
                                    Report& report) {
  const std::string name = input.argument();
  const Files& files = workspace.files();
  if (input.kind == InputKind::pack)
    return std::make_unique<Unpacked>(adopt_pack(std::move(input.bytes), name), name);
  if (input.kind == InputKind::hash)
    return std::make_unique<Unpacked>(reproduce_hash(files, options, input.bytes, report), name);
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
                             .phrasebook = options.phrasebook,
                             .assets = options.assets},
                            report);
  } else if (input.kind == InputKind::mod || input.is_folder) {
    stack = workspace.stack(options, report, std::move(input));
  } else {
    return std::make_unique<Unpacked>(
        reproduce_stamp(files, options, stamp_in(input.bytes, name), report), name);
  }
  if (!stack || report.error_count() > 0) return nullptr;
  return std::make_unique<StackHistory>(std::move(*stack));
}

std::unique_ptr<History> first_ruleset(Workspace& workspace, const Options& options,
                                       Report& report) {
  return ruleset_of(workspace, options, open_only_input(workspace, options), report);
}

std::optional<std::vector<Title>> known_mods(const History& history) {
  std::vector<Title> titles = history.titles();
  if (!titles.empty()) return titles;
  const Stamp stamp = history.stamp();
  return stamp.baseline == stamp.ruleset ? std::optional(titles) : std::nullopt;
}

std::optional<Side> side_of(Workspace& workspace, const Options& options, Input input,
                            Report& report) {
  Side side{input.argument(), {}, nullptr};
  const bool is_save = input.kind == InputKind::save;
  if (is_save) {
    side.stamp = stamp_in(input.bytes, input.name);
    side.mods = mods_listed_in(input.bytes, side.stamp, input.name, report);
  }
  if (side.name.empty()) side.name = "stamp " + side.stamp.ruleset.hex().substr(0, 8);
  try {
    side.history = ruleset_of(workspace, options, std::move(input), report);
  } catch (const Failure& failure) {
    if (!is_save || (!failure.is(codes::not_reproducible) && !failure.is(codes::cannot_read)))
      throw;
    report.add(codes::not_compared, side.name,
               formatted("its fields cannot be listed: {}", failure.what()));
    return side;
  }
  if (!side.history) return std::nullopt;
  side.stamp = side.history->stamp();
  side.mods =
      side.mods ? with_details(*side.mods, side.history->titles()) : known_mods(*side.history);
  return side;
}

}  // namespace rulepack::compiler
