#include "compiler/workbench/drafts.h"

#include "compiler/rewrite/proved_edit.h"
#include "compiler/workbench/tables.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/prompt.h"

namespace rulepack::compiler {
Json query_open(Workspace& workspace, const Options& options, const Json& /*arguments*/,
                Report& report) {
  Input input = open_input(workspace.files(), options.inputs.at(0), Expect::anything);
  const InputKind kind = input.kind;
  if (kind == InputKind::pack || kind == InputKind::save || kind == InputKind::hash)
    return {{"kind", "rules"}};
  if (input.is_folder) return {{"kind", "parts"}};
  const bool is_a_link = is_link(input.bytes);
  Report of_text;
  const ModInput mod = open_mod(std::move(input), {}, of_text);
  if (mod.parts.sources.empty()) {
    if (is_a_link) report.absorb(std::move(of_text));
    return {{"kind", kind == InputKind::mod ? "text" : "unknown"}};
  }
  const Source& source = mod.parts.sources.front();
  if (source.sheet) return {{"kind", "parts"}};
  return {{"kind", "text"}, {"text", source.file->text()}};
}

Json query_tables(Workspace& workspace, const Options& options, const Json& /*arguments*/,
                  Report& report) {
  Report found;
  const auto stack = workspace.stack(options, found);
  if (!stack) {
    report.absorb(std::move(found));
    return Json::object();
  }
  const Baseline& baseline = *stack->baseline;
  Json json = {{"game", baseline.schema().game},
               {"linkLimit", baseline.game.links ? baseline.game.links->limit() : 0},
               {"hasOwnFormat", baseline.game.format->writes_mods()},
               {"checksUniques", baseline.phrasebook || baseline.game.phrasebook_path.empty()}};
  append_member(json, "tables", tables_json(baseline, stack->rules()));
  return json;
}

Json query_review(Workspace& workspace, const Options& options, const Json& /*arguments*/,
                  Report& report) {
  if (options.inputs.empty()) throw Failure(codes::usage, "", "a review needs a mod");
  const auto stack = workspace.stack(options, report);
  Json json = {{"prompt", prompt_text(report.sorted(), stack ? stack->baseline.get() : nullptr)}};
  if (!stack) return json;
  const std::size_t draft = index_in(*stack, options.inputs.back());
  const Value& before = stack->finished[draft];
  const Value& after = stack->finished[draft + 1];
  Comparison comparison{Match::exact, "", "", diff(before, after)};
  comparison.match = match_of(comparison.changes);
  comparison.rules = {before, after};
  const Title& title = stack->mods[draft].title;
  append_member(
      json, "title",
      {{"name", title.name}, {"author", title.author}, {"description", title.description}});
  append_member(json, "rows", changed_rows_json(*stack->baseline, before, after));
  append_member(json, "digest", digest_json(comparison));
  return json;
}

Json query_edit(Workspace& workspace, const Options& options, const Json& arguments,
                Report& report) {
  Options loaded = options;
  Report ignored;
  std::vector<ModInput> mods = workspace.open_mods(loaded, ignored);
  if (!loaded.loaded) throw Failure(codes::usage, "", "the game's rules cannot be read");
  std::vector<Assignment> assignments;
  for (const Json& cell : arguments.at("cells")) {
    const std::vector<std::string> steps = cell.at("path");
    Assignment& assignment =
        assignments.emplace_back(Assignment{{steps.begin(), steps.end()}, std::nullopt});
    if (cell.contains("value")) assignment.value.emplace(cell["value"]);
  }
  return {{"text",
           proved_edit(loaded.loaded, std::move(mods), assignments, InvalidValues::write, report)}};
}

Json query_digest(Workspace& workspace, const Options& options, const Json& /*arguments*/,
                  Report& report) {
  const auto result = perform(*find_operation("diff"), workspace, options, report);
  return result ? digest_json(std::get<Comparison>(result->data)) : Json::object();
}

}  // namespace rulepack::compiler
