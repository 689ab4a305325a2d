#include <algorithm>
#include <cmath>

#include "compiler/model/schema.h"

namespace rulepack::compiler {
namespace {

// Whether `b` has every field of `a`, with the same value.
bool has_fields_of(const Value& a, const Value& b) {
  return std::ranges::all_of(a.type().fields, [&](const Field& field) {
    return a.fields()[field.index] == b.find(field.name);
  });
}

bool has_same_entries(const Value& a, const Value& b) {
  bool is_same = a.entries().size() == b.entries().size();
  if (is_same) {
    for_each_unshared(
        a.entries(), b.entries(),
        [&](std::string_view, const Value& x, const Value& y) { is_same = is_same && x == y; });
  }
  return is_same;
}

}  // namespace

Value Value::of_entries(const Type& type, Entries entries, Provenance by) {
  return {type, entries.root(), by};
}

Value Value::row_of(const Type& collection, const Value& entry) {
  if (!entry || !collection.bare) return entry;
  return {*collection.row, entry.is_empty_container() ? &absent_value : &entry, entry.provenance()};
}

std::string_view Value::enumerator_name() const {
  const Enumerator* named = type().enumerator(number());
  return named && named->bits == payload_ ? std::string_view(named->name) : "";
}

const Value& Value::find(std::string_view field_or_id) const {
  if (kind() == Kind::table) {
    const Field* field = type().field(field_or_id);
    return field ? contents<Value>()[field->index] : absent_value;
  }
  const Entry* entry = entries().find(field_or_id);
  return entry ? entry->value : absent_value;
}

const Value& Value::operator[](std::string_view field_or_id) const {
  return kind() == Kind::table ? contents<Value>()[type().known_field(field_or_id).index]
                               : find(field_or_id);
}

bool Value::operator==(const Value& other) const {
  if (shares(other)) return true;
  if (kind() != other.kind()) return false;
  switch (kind()) {
    case Kind::real:
      return payload_ == other.payload_ || (std::isnan(number()) && std::isnan(other.number()));
    case Kind::enumeration:
      return text() == other.text() && (!text().empty() || bits() == other.bits());
    case Kind::text: return text() == other.text();
    case Kind::list: return std::ranges::equal(items(), other.items());
    case Kind::table:
      if (type_ == other.type_) return std::ranges::equal(fields(), other.fields());
      return has_fields_of(*this, other) &&
             std::ranges::all_of(other.type().fields, [&](const Field& field) {
               return type().field(field.name) || !other.fields()[field.index];
             });
    case Kind::collection: return has_same_entries(*this, other);
    default: return payload_ == other.payload_ && number() == other.number();
  }
}

std::size_t ValueHash::operator()(const Value& value) const {
  if (!value.text().empty()) return std::hash<std::string_view>()(value.text());
  std::size_t hash = std::isnan(value.number()) ? 0 : std::hash<double>()(value.number());
  if (value.kind() != Kind::list) hash += static_cast<std::size_t>(value.bits());
  for (const Value& item : value.items()) hash = hash * 31 + (*this)(item);
  // A field counts by its name, since another version of the schema may have another order.
  const auto add_member = [&](std::string_view name, const Value& member) {
    if (member) hash += std::hash<std::string_view>()(name) * (2 * (*this)(member) + 1);
  };
  for (std::size_t i = 0; i < value.fields().size(); ++i)
    add_member(value.type().fields[i].name, value.fields()[i]);
  for (const auto& [id, entry] : value.entries()) add_member(id, entry);
  return hash;
}

}  // namespace rulepack::compiler
