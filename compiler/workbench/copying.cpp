// Turns a mod that has no text to edit into one that has.
#include "compiler/content/listing.h"
#include "compiler/workbench/draft.h"
#include "compiler/workspace/convert.h"

namespace rulepack::compiler {

Json query_copy(Workspace& workspace, const Options& options, const Json& arguments,
                Report& report) {
  Report of_mods;
  const Draft draft(workspace, options, arguments, of_mods);
  const Stack& stack = draft.stack();
  if (!draft.mod().is_complete) throw Failure(of_mods.first_error());
  // The mods before this one stay where they are, so they count as a part of its baseline.
  Ruleset earlier = draft.baseline().unfinished;
  earlier.rules = stack.merged[draft.index()];
  earlier.arena = stack.arena;
  Stack alone{
      std::make_shared<const Baseline>(draft.baseline().game, earlier), stack.arena, {draft.mod()}};
  alone.merged.push_back(stack.merged[draft.index() + 1]);
  alone.finished.push_back(draft.after());
  Json assets = Json::array();
  if (const std::optional<Input>& folder = stack.whereabouts[draft.index()].folder) {
    for (const ModFile& file : list_assets(*folder, *draft.baseline().game.format, 0, report))
      assets.push_back(file.path);
  }
  return {{"text", as_one_mod(alone, ModForm::yaml, {}, Faults::carried_over)},
          {"assets", std::move(assets)},
          {"errors", of_mods.error_count()}};
}

}  // namespace rulepack::compiler
