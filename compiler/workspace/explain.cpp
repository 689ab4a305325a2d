#include "compiler/workspace/explain.h"

#include "compiler/language/field_names.h"

namespace rulepack::compiler {
namespace {

[[noreturn]] void refuse_path(const Path& path, const Value& rules) {
  Path known;
  while (value_at(rules, std::span(path).first(known.size() + 1)))
    known.push_back(path[known.size()]);
  const auto& [key, index] = path[known.size()];
  const Value& parent = value_at(rules, known);
  const std::string nearest = parent.kind() == Kind::table
                                  ? Speller().nearest(key, parent.type().fields, &Field::name)
                                  : Speller().nearest(key, parent.entries(), &Entry::id);
  const std::string lack =
      index && parent.kind() == Kind::list
          ? formatted("only {}, numbered from 0", counted(parent.items().size(), "item"))
      : index          ? "no such item"
      : nearest == key ? formatted("no value in {}", in_quotes(key))
                       : formatted("no {}{}", in_quotes(key), did_you_mean(nearest));
  throw Failure(codes::unknown_path, "",
                formatted("{} has {}", known.empty() ? "the ruleset" : to_text(known), lack));
}

// The path with each `also` name replaced by its field's own, and a former id by the present one.
Path with_own_names(Path path, const Ruleset& ruleset) {
  const Type* type = &ruleset.rules.type();
  for (PathStep& step : path) {
    const Field* field = type->element ? nullptr : field_named(*type, step.key);
    if (field && is_other_name(*field, step.key)) step.key = field->name;
    if (!(type = field ? field->type : type->element)) break;
  }
  if (const Rename* rename =
          path.size() > 1 ? ruleset.lineage.renames.find(path[0].key, path[1].key) : nullptr)
    path[1].key = rename->to;
  return path;
}

// The path of the entry that the mod copied, if the query leads into that copy. Otherwise "".
std::string parent_in(const History& history, std::size_t mod, Path path) {
  for (; !path.empty(); path.pop_back()) {
    if (const std::string_view parent = history.parent_of(mod, path); !parent.empty()) {
      path.back() = parent;
      return to_text(path);
    }
  }
  return "";
}

}  // namespace

Explanation explain_path(const History& history, std::string_view text) {
  const Path path = with_own_names(parse_path(text).value_or(Path()), history.ruleset());
  if (path.empty())
    throw Failure(codes::unknown_path, "",
                  R"(a path reads units.spearman.cost, or buildings["St. Basil"].cost)");
  // If the path ends at an item, the history also tells who put that item into the list.
  const bool is_item = path.back().index.has_value();
  const PathView list = is_item ? parent_of(path) : path;
  const Value& item = is_item ? value_at(history.rules(), path) : absent_value;
  const std::vector<Title> mods = history.titles();
  std::vector<Explanation::Step> steps;
  std::optional<std::string> added_by;
  const auto take_step = [&](std::optional<std::size_t> mod, const Value& before,
                             const Value& after) {
    const std::string name(mod ? mods[*mod].name : "(unnamed mods)");
    const ListChange items = diff_items(value_at(before, list), value_at(after, list));
    if (item && !added_by && std::ranges::count(items.added, item) > 0) added_by = name;
    if (value_at(before, path) == value_at(after, path)) return;
    steps.push_back({name, value_at(after, path), is_item ? ListChange() : items,
                     mod ? parent_in(history, *mod, path) : ""});
  };
  const Ruleset first = history.baseline(take_step);
  const Value& baseline = first.rules;
  if (steps.empty() && !value_at(baseline, path)) refuse_path(path, baseline);
  steps.push_back({std::nullopt, value_at(baseline, path)});
  std::ranges::reverse(steps);
  return {to_text(path), std::move(steps), first.arena, added_by};
}

}  // namespace rulepack::compiler
