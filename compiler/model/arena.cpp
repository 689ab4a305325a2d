#include "compiler/model/arena.h"

#include <algorithm>
#include <cmath>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

template <typename Part>
Part* Arena::counted_copy(std::span<const Part> parts) {
  const auto count = static_cast<Value::Count>(parts.size());
  Part* first = room_for<Part>(parts.size(), std::max(sizeof count, alignof(Part)));
  std::memcpy(reinterpret_cast<char*>(first) - sizeof count, &count, sizeof count);
  std::uninitialized_copy(parts.begin(), parts.end(), first);
  return first;
}

Value Arena::text(const Type& type, std::string_view text, Provenance by) {
  return {type, counted_copy(std::span(text)), by};
}

Value Arena::list(const Type& type, std::span<const Value> items, Provenance by) {
  if (type.is_flags) {
    std::uint64_t bits = 0;
    for (const Value& flag : items) bits |= flag.bits();
    return flags(type, bits, by);
  }
  Value* first = counted_copy(items);
  if (!type.key.name.empty()) {
    std::ranges::stable_sort(std::span(first, items.size()), {}, [&](const Value& item) {
      const double key = item.find(type.key.name).number();
      return std::pair(std::isnan(key), std::isnan(key) ? 0 : key);
    });
  }
  return {type, first, by};
}

// Named flags come in the order of their bits, and then all others as one number.
Value Arena::flags(const Type& type, std::uint64_t bits, Provenance by) {
  std::vector<Value> items;
  for (const Enumerator& each : type.element->enumerators) {
    if ((bits & each.bits) != 0) items.push_back(Value::of_bits(*type.element, each.bits, by));
    bits &= ~each.bits;
  }
  if (bits != 0) items.push_back(Value::of_bits(*type.element, bits, by));
  return {type, counted_copy<Value>(items), by};
}

Value Arena::table(const Type& type, std::span<const Value> fields, Provenance by) {
  auto* first = room_for<Value>(fields.size());
  for (Value* next = first; const Value& field : fields)
    new (next++) Value(field.is_empty_container() ? absent_value.by(field.provenance()) : field);
  return {type, first, by};
}

Value Arena::collection(const Type& type, std::span<const Entry> changes, Provenance by,
                        Entries old) {
  return Value::of_entries(type, old.with(type, changes, *this), by);
}

Value Arena::with(const Value& table, std::string_view field, Value value) {
  std::vector<Value> fields(table.fields().begin(), table.fields().end());
  fields[table.type().known_field(field).index] = value;
  return this->table(table.type(), fields, table.provenance());
}

Value Arena::blank(const Type& type) {
  if (type.is_scalar()) return Value::of_number(type, 0);
  if (type.kind == Kind::table) return table(type, type.blank_fields());
  if (type.kind == Kind::collection) return Value::of_entries(type, Entries());
  if (type.kind == Kind::text) return text(type, "");
  return list(type, std::vector(type.length, type.length > 0 ? blank(*type.element) : Value()));
}

}  // namespace rulepack::compiler
