// What a user does in a table or a form becomes assignments for the proved edit.
//
//   set      gives a field the `text` as it was typed, or a union the member of that name
//   reset    takes back what the draft does to a field or entry
//   remove   takes out an entry, an item or an optional value
//   add      adds an absent table, an item (the `text`, or else the least valid one) or the entry
//   `text` copy     adds the entry `text` as a copy of this one raise    moves an item up by one
#include "compiler/base/decimal.h"
#include "compiler/export/mod.h"
#include "compiler/language/permissions.h"
#include "compiler/language/resolve.h"
#include "compiler/model/number.h"
#include "compiler/rewrite/proved_edit.h"
#include "compiler/workbench/draft.h"

namespace rulepack::compiler {
namespace {

// People type +10% and *2 for what a mod spells "+= 10%" and "+= 100%". A plain -5 is a number.
std::string number_as_written(std::string_view typed) {
  for (const std::string_view times : {"*=", "*", "×"}) {
    const auto factor = typed.starts_with(times)
                            ? Decimal::parse(trimmed(typed.substr(times.size())))
                            : std::nullopt;
    if (factor && factor->width() < 20)
      return formatted(
          "+= {}%",
          number_text(((*factor + -*Decimal::parse("1")) * *Decimal::parse("100")).to_double()));
  }
  const bool is_change = typed.starts_with('+') || (typed.starts_with('-') && typed.ends_with('%'));
  return is_change && !contains(typed, "=")
             ? formatted("{}= {}", typed.front(), trimmed(typed.substr(1)))
             : std::string(typed);
}

bool is_index(const PathStep& step) {
  return step.index.has_value();
}

class Actor {
 public:
  Actor(const Draft& draft, std::string text, Report& report)
      : draft_(draft), text_(std::move(text)), report_(report) {}

  // Gives nothing after reporting why the text does not fit.
  std::optional<Assignment> act(std::string_view action, const Path& path) {
    if (action == "reset") return Assignment{path, std::nullopt};
    if (action == "set" && path.size() == 1 && find_directive(path.front().key, scope::main_file))
      return Assignment{path, trimmed(text_).empty() ? Json() : Json(trimmed(text_))};
    const Position at = draft_.position_at(path);
    if (action == "set") return set(path, at);
    if (action == "remove") return put(path, nullptr);
    if (action == "add" && at.type->kind == Kind::list) return add_item(path, at);
    if (action == "add" && at.type->kind != Kind::collection)
      return value_before(path) ? Assignment{path, std::nullopt} : put(path, least_value(at));
    if (action == "add") return add_entry(path, least_entry(at));
    if (action == "copy" && at.collection)
      return add_entry({path.begin(), path.end() - 1}, {{directives::from.name, path.back().key}});
    if (action != "raise" || path.empty() || path.back().index.value_or(0) == 0)
      throw Failure(codes::usage, "", formatted("{} cannot be done here", in_quotes(action)));
    const Path list(path.begin(), path.end() - 1);
    Json items = to_mod_json(value_at(draft_.after(), list));
    std::swap(items[*path.back().index], items[*path.back().index - 1]);
    return put(list, std::move(items));
  }

  // As under `all`, a relative value passes over an entry that has no value to start from.
  bool passes_over(const Path& path) const {
    const Position at = draft_.position_at(path);
    return is_relative(*at.type, Node(Form::plain, {}, number_as_written(trimmed(text_)))) &&
           (!*at.old || at.game->rules->is_unset(*at.field, *at.old));
  }

 private:
  // A table or a member that the draft took away comes back as it was. An item has no such past.
  const Value& value_before(const Path& path) const {
    return std::ranges::any_of(path, is_index) ? absent_value : value_at(draft_.before(), path);
  }

  // A mod can only write a list whole, so a change inside one is an assignment to the outermost
  // list.
  Assignment put(const Path& path, Json value) const {
    const auto first_index = std::ranges::find_if(path, is_index);
    if (first_index == path.end()) return {path, std::move(value)};
    const Path outer(path.begin(), first_index);
    Json list = to_mod_json(value_at(draft_.after(), outer));
    Json* owner = &list;
    for (const PathStep& step : std::span(first_index, path.end() - 1))
      owner = step.index ? &owner->at(*step.index) : &(*owner)[step.key];
    const PathStep& last = path.back();
    if (value.is_null()) {
      last.index ? owner->erase(*last.index) : void(owner->erase(last.key));
    } else {
      (last.index ? owner->at(*last.index) : (*owner)[last.key]) = std::move(value);
    }
    return {outer, std::move(list)};
  }

  std::optional<Json> typed_value(const Path& path, const Position& at) {
    const std::string yaml =
        at.type->is_json
            ? text_
            : json_text(at.type->is_number() ? number_as_written(trimmed(text_)) : text_, false);
    const auto value = value_of_yaml(yaml, draft_.stack(), at, path, arena_, report_);
    return value ? std::optional(to_mod_json(*value)) : std::nullopt;
  }

  std::optional<Assignment> set(const Path& path, const Position& at) {
    if (text_.empty() && !path.back().index && !at.collection) {
      if (is_removable(draft_.position_at(parent_of(path)), *at.field)) return put(path, nullptr);
    }
    if (at.type->is_union) {
      if (value_before(path).find(text_)) return Assignment{path, std::nullopt};
      const auto member = at.emptied().of_step(text_);
      if (member) return put(path, {{text_, least_value(*member)}});
    }
    auto value = typed_value(path, at);
    return value ? std::optional(put(path, std::move(*value))) : std::nullopt;
  }

  std::optional<Assignment> add_item(const Path& path, const Position& list) {
    Path inside = path;
    inside.emplace_back(list.old->items().size());
    auto item = text_.empty() ? std::make_optional(least_value(list.of_item()))
                              : typed_value(inside, list.of_item());
    if (!item) return std::nullopt;
    Json items = to_mod_json(*list.old);
    items.push_back(std::move(*item));
    return put(path, std::move(items));
  }

  Json least_entry(const Position& collection) const {
    Json entry = least_value(collection.of_entry());
    const bool is_in_root =
        collection.field->is_in_root && collection.type->element->kind == Kind::table;
    return with_mode(is_in_root ? Mode::new_entry : Mode::unstated, *collection.type,
                     std::move(entry));
  }

  Assignment add_entry(Path path, Json entry) const {
    path.emplace_back(trimmed(text_));
    if (value_at(draft_.after(), path) || value_at(draft_.before(), path))
      throw Failure(codes::bad_id, "",
                    formatted("{} exists already; choose another id", to_text(path)));
    return put(path, std::move(entry));
  }

  // The least that is valid here, for the user to fill in.
  Json least_value(const Position& at, int depth = 0) const {
    const Type& type = *at.type;
    if (depth > max_depth / 4) return nullptr;
    if (type.kind == Kind::text) return least_text(at);
    if (type.kind == Kind::boolean) return false;
    if (type.kind == Kind::enumeration) return type.enumerators.front().name;
    if (type.is_number())
      return to_json(Value::of_number(type, std::clamp(0.0, at.bounds.min, at.bounds.max)));
    Json json = type.kind == Kind::list ? Json::array() : Json::object();
    if (type.kind == Kind::list) {
      while (json.size() < std::max(at.field->min_items, type.length))
        json.push_back(least_value(at.of_item(), depth + 1));
    }
    for (const Field& field : type.fields) {
      const bool is_wanted =
          type.is_union ? json.empty() : is_needed(field) && !is_part_of_id(at, field);
      if (is_wanted) json[field.name] = least_value(at.emptied().of_field(field), depth + 1);
    }
    return json;
  }

  std::string least_text(const Position& at) const {
    const Field& field = *at.field;
    if (const Entries named = draft_.after().find(field.ref).entries(); !named.empty())
      return std::string(named.begin()->id);
    if (field.mark == Mark::file) return "new" + field.extensions.front();
    return std::string(first_code_points(text_.empty() ? "New" : trimmed(text_), field.max_length));
  }

  const Draft& draft_;
  std::string text_;
  Report& report_;
  Arena arena_;
};

}  // namespace

Json query_edit(Workspace& workspace, const Options& options, const Json& arguments,
                Report& report) {
  Report of_mods;
  const Draft draft(workspace, options, arguments, of_mods);
  Actor actor(draft, arguments.value("text", ""), report);
  const std::string action = arguments.at("action");
  const Json& paths = arguments.at("paths");
  std::vector<Assignment> assignments;
  for (const Json& steps : paths) {
    const Path path = path_in(steps);
    if (path.empty()) throw Failure(codes::usage, "", "an edit needs the path of a field or entry");
    if (paths.size() > 1 && action == "set" && actor.passes_over(path)) continue;
    if (auto assignment = actor.act(action, path)) assignments.push_back(std::move(*assignment));
  }
  const std::size_t refused = report.error_count();
  const std::string text = draft.edited(assignments, report);
  return {{"text", text}, {"applied", assignments.size() - (report.error_count() - refused)}};
}

}  // namespace rulepack::compiler
