#include "compiler/workbench/draft.h"

#include "compiler/language/permissions.h"
#include "compiler/rewrite/proved_edit.h"

namespace rulepack::compiler {
namespace {

std::vector<ModInput> open_on_game(Workspace& workspace, Options& options, Report& report) {
  std::vector<ModInput> inputs = workspace.open_mods(options, report);
  if (!options.loaded) throw Failure(report.first_error());
  return inputs;
}

}  // namespace

Draft::Draft(Workspace& workspace, Options options, const Json& arguments, Report& report)
    : argument_(arguments.at("draft")),
      inputs_(open_on_game(workspace, options, report)),
      stack_(compile(options.loaded, inputs_, report)),
      index_(stack_.index_of(argument_)),
      input_index_(static_cast<std::size_t>(std::ranges::find(options.inputs, argument_) -
                                            options.inputs.begin())),
      names_(stack_.lineage.renames) {
  for (const std::vector<const Catalogue*>& catalogues : by_language(stack_.content.catalogues)) {
    if (catalogues.front()->language == options.language) glossary_.emplace(catalogues);
  }
}

const Source* Draft::source() const {
  const std::vector<Source>& sources = inputs_.at(input_index_).parts.sources;
  return sources.empty() ? nullptr : sources.data();
}

std::string Draft::edited(std::span<const Assignment> assignments, Report& report) const {
  return proved_edit(stack_.baseline, inputs_, input_index_, assignments, report);
}

Position Draft::position_at(PathView path) const {
  Position at = root_of_mod(baseline().game, after(), names_);
  for (const PathStep& step : path) {
    const auto inside = at.of_step(step);
    if (!inside || (step.index && *step.index >= at.old->items().size())) {
      throw Failure(codes::unknown_path, "",
                    formatted("the rules have no {}", to_text({path.begin(), path.end()})));
    }
    at = step.index ? position_of_item(at, *step.index) : *inside;
  }
  return at;
}

std::string_view Draft::translation_of(const Field& field, const Value& value,
                                       const Trail& at) const {
  if (!glossary_ || field.mark != Mark::translate || value.kind() != Kind::text) return "";
  const auto found = glossary_->find(value.text(), at);
  return found ? std::string_view(glossary_->translations()[*found]->text) : "";
}

Path path_in(const Json& steps) {
  Path path;
  for (const Json& step : steps)
    path.push_back(step.is_string() ? PathStep(step.get<std::string>())
                                    : PathStep(step.get<std::size_t>()));
  return path;
}

Json json_of_path(PathView path) {
  Json steps = Json::array();
  for (const PathStep& step : path)
    steps.push_back(step.index ? Json(*step.index) : Json(step.key));
  return steps;
}

Position position_of_item(const Position& list, std::size_t index) {
  Position item = list.of_item();
  item.old = item.finished = &list.old->items()[index];
  return item;
}

bool is_removable(const Position& table, const Field& field) {
  return may_erase(table, field) && !field.default_value && !table.type->is_union;
}

}  // namespace rulepack::compiler
