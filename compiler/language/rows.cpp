#include "compiler/language/rows.h"

#include "compiler/language/field_names.h"
#include "compiler/language/resolve.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

// A value has one spelling in an id, so 0x10 and 16.0 both give 16. What is no value of the type
// stays as it is, for the binder to refuse.
std::string spelling_in_id(const Type& type, const Node& node) {
  if (type.kind == Kind::text) return std::string(node.text());
  const std::string_view text = trimmed(node.text());
  Value value = type.kind == Kind::enumeration ? key_of_id(type, text) : Value();
  if (!value) value = in_flatc_spelling(type, text);
  if (const auto number = Decimal::parse(text); number && !value) value = value_of(type, *number);
  if (const auto is_on = boolean_in(node); is_on && type.kind == Kind::boolean)
    value = Value::of_number(type, *is_on ? 1 : 0);
  for (const Enumerator& each : value ? std::span<const Enumerator>() : type.enumerators) {
    if (folded(each.name) == folded(text)) return each.name;
  }
  return value ? spelling_of_part(value) : std::string(text);
}

}  // namespace

const Member* id_in_row(const Type& collection, const Node& row) {
  if (const Member* exact = row.member(collection.key.name); exact || collection.key.also.empty())
    return exact;
  const auto found = std::ranges::find_if(
      row.members(), [&](const Member& each) { return names_key(collection, each.key.text()); });
  return found == row.members().end() ? nullptr : &*found;
}

const Member* member_in_row(const Type& collection, const Node& row, const Field& field) {
  if (const Member* exact = row.member(field.name)) return exact;
  const auto found = std::ranges::find_if(row.members(), [&](const Member& each) {
    return field_named(*collection.row, each.key.text()) == &field;
  });
  return found == row.members().end() ? nullptr : &*found;
}

std::string spelling_of_part(const Value& value) {
  if (value.kind() == Kind::boolean) return value.is_true() ? "true" : "false";
  return id_of(value);
}

std::optional<std::string> made_id(const Type& collection, const Node& row) {
  if (collection.id_parts.empty()) return std::nullopt;
  std::string id;
  for (const Field* part : collection.id_parts) {
    const Member* member = member_in_row(collection, row, *part);
    if ((!member || member->value.is_null()) && !part->default_value) return std::nullopt;
    id += member && !member->value.is_null() ? spelling_in_id(*part->type, member->value)
                                             : spelling_of_part(part->default_value);
    id += id_separator;
  }
  id.pop_back();
  return id;
}

std::vector<std::string_view> parts_of_id(const Type& collection, std::string_view id) {
  std::vector<std::string_view> parts = split(id, id_separator);
  if (parts.size() != collection.id_parts.size()) parts.clear();
  return parts;
}

std::pair<std::string, const Rename*> with_parts_renamed(const Type& collection,
                                                         std::string_view id,
                                                         const Renames& renames) {
  const std::vector<std::string_view> parts = parts_of_id(collection, id);
  std::string renamed(parts.empty() ? id : "");
  const Rename* last = nullptr;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Rename* rename = renames.find(collection.id_parts[i]->ref, parts[i]);
    renamed.append(i == 0 ? "" : id_separator)
        .append(rename ? std::string_view(rename->to) : parts[i]);
    if (rename) last = rename;
  }
  return {std::move(renamed), last};
}

std::optional<Member> entry_in_row(const Type& collection, const Node& row, std::string& made) {
  const Member* value =
      collection.bare ? member_in_row(collection, row, *collection.bare) : nullptr;
  if (collection.bare && !value) return std::nullopt;
  const Node& entry = value ? value->value : row;
  if (const Member* id = id_in_row(collection, row)) return Member{id->value, entry};
  std::optional<std::string> id = made_id(collection, row);
  if (!id || id->empty()) return std::nullopt;
  made = std::move(*id);
  return Member{Node(Form::quoted, start_of(row.place()), made).in(row.syntax()), entry};
}

}  // namespace rulepack::compiler
