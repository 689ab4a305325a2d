#include "compiler/language/short_forms.h"

#include "compiler/base/nearest.h"
#include "compiler/language/field_names.h"
#include "compiler/language/resolve.h"

namespace rulepack::compiler {
namespace {

const Field* only_field(const Type& type) {
  return type.kind == Kind::table && !type.is_union && type.fields.size() == 1 ? type.fields.data()
                                                                               : nullptr;
}

// Whether the node has the form of such a value, going by its first parts. A table may hold itself,
// so the search has a depth.
bool could_be(const Type& type, const Node& node, int depth = 0) {
  if (type.is_json || node.is_null()) return true;
  if (depth > max_depth) return false;
  if (type.kind == Kind::collection) return node.is_object() || node.is_list();
  if (type.kind == Kind::list) {
    if (node.is_object() || type.is_flags) return true;
    return node.is_list()
               ? node.items().empty() || could_be(*type.element, node.items().front(), depth + 1)
               : could_be(*type.element, node, depth + 1);
  }
  if (type.kind != Kind::table) return !node.is_object() && !node.is_list();
  if (const Field* only = only_field(type); only && !node.is_object())
    return could_be(*only->type, node, depth + 1);
  return node.is_object() || (node.is_list() && node.items().size() == type.declared.size());
}

Member member_named(std::string_view name, const Node& value) {
  return {{Form::plain, value.place(), name}, value};
}

std::optional<std::vector<Member>> members_in_order(const Type& table,
                                                    std::span<const std::string_view> names,
                                                    const Node& list) {
  if (!list.is_list() || table.is_union || names.empty() || list.items().size() != names.size())
    return std::nullopt;
  std::vector<Member> members;
  for (const Node& item : list.items()) {
    const std::string_view name = names[members.size()];
    // `- w: 1` above `- h: 2` is an object with dashes added, which has an error of its own.
    const Field* field = table.field(name);
    if (item.is_object() && (!field || !could_be(*field->type, item))) return std::nullopt;
    members.push_back(member_named(name, item));
  }
  return members;
}

}  // namespace

std::optional<std::vector<Member>> members_in_short_form(const Position& table, const Node& node) {
  if (!table.game->takes_short_forms || node.is_object() || node.is_null() ||
      node.form() == Form::empty)
    return std::nullopt;
  if (const Field* only = only_field_of(table); only && could_be(*only->type, node))
    return std::vector{member_named(only->name, node)};
  return members_in_order(*table.type, fields_in_order(table), node);
}

std::optional<std::vector<Member>> members_in_short_row(const Position& collection,
                                                        const Node& node) {
  const Type& row = *collection.type->row;
  if (!collection.game->takes_short_forms) return std::nullopt;
  return members_in_order(
      row, std::vector<std::string_view>(row.declared.begin(), row.declared.end()), node);
}

const Field* only_field_of(const Position& table) {
  return table.game->takes_short_forms ? only_field(*table.type) : nullptr;
}

std::vector<std::string_view> fields_in_order(const Position& table) {
  std::vector<std::string_view> names(table.type->declared.begin(), table.type->declared.end());
  if (table.collection && !table.collection->bare) std::erase(names, table.collection->key.name);
  return names;
}

bool is_list_of_one(const Position& list, const Node& node) {
  const Type& item = *list.type->element;
  if (!list.game->takes_short_forms || node.is_list() || node.is_null() ||
      node.form() == Form::empty)
    return false;
  if (!node.is_object()) return could_be(item, node);
  // Any other object is a change to the list, or a misspelt one.
  const auto is_operation = [&](const Member& each) { return resolve(list, each).directive; };
  const auto is_field = [&](const Member& each) {
    const bool may_be_misspelt =
        list.is_in_mod() && node.members().size() == 1 &&
        !Speller().nearest(each.key.text(), directives_in(scope::list), &Directive::name).empty();
    return item.is_json ? !may_be_misspelt : field_named(item, each.key.text()) != nullptr;
  };
  return std::ranges::none_of(node.members(), is_operation) &&
         std::ranges::any_of(node.members(), is_field);
}

}  // namespace rulepack::compiler
