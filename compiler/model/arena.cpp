#include "compiler/model/arena.h"

#include <algorithm>
#include <cmath>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Blocks grow to 1 MiB. The ever larger blocks of std::pmr::monotonic_buffer_resource would leave
// holes that later arenas cannot use.
std::byte* Arena::room_in_new_block(std::size_t size) {
  const std::size_t usual = std::size_t{4096} << std::min<std::size_t>(blocks_.size() / 2, 8);
  const bool is_alone = size > usual / 4;
  const std::size_t block_size = is_alone ? size : usual;
  if (block_size > bytes_left_) throw std::bad_alloc();
  bytes_left_ -= block_size;
  std::byte* block =
      blocks_.emplace_back(std::unique_ptr<std::byte[]>(new std::byte[block_size])).get();
  if (!is_alone) unused_ = std::span(block, usual).subspan(size);
  return block;
}

Value Arena::list(const Type& type, std::span<const Value> items, Provenance by) {
  return list_of(
      type, items.size(), [&](std::size_t index) { return items[index]; }, by);
}

Value Arena::finish_list(const Type& type, std::span<Value> items, Provenance by) {
  const Value list(type, items.data(), by);
  if (type.is_flags) return flags(type, list.bits(), by);
  if (type.key.name.empty()) return list;
  std::ranges::stable_sort(items, {}, [&](const Value& item) {
    const double key = item.find(type.key.name).number();
    return std::pair(std::isnan(key), std::isnan(key) ? 0 : key);
  });
  return list;
}

// Named flags come in the order of their bits, and then all others as one number.
Value Arena::flags(const Type& type, std::uint64_t bits, Provenance by) {
  std::vector<Value> items;
  for (const Enumerator& each : type.element->enumerators) {
    if ((bits & each.bits) != 0) items.push_back(Value::of_bits(*type.element, each.bits, by));
    bits &= ~each.bits;
  }
  if (bits != 0) items.push_back(Value::of_bits(*type.element, bits, by));
  auto* first = counted_room<Value>(items.size());
  std::uninitialized_copy(items.begin(), items.end(), first);
  return {type, first, by};
}

Value Arena::table(const Type& type, std::span<const Value> fields, Provenance by) {
  return table_of(
      type, [&](const Field& field) { return fields[field.index]; }, by);
}

Value Arena::collection(const Type& type, std::span<const Entry> changes, Provenance by,
                        Entries old) {
  return Value::of_entries(type, old.with(type, changes, *this), by);
}

Value Arena::with(const Value& table, std::string_view field, Value value) {
  const Field& changed = table.type().known_field(field);
  return table_of(
      table.type(),
      [&](const Field& each) { return &each == &changed ? value : table.fields()[each.index]; },
      table.provenance());
}

Value Arena::blank(const Type& type) {
  if (type.is_scalar()) return Value::of_number(type, 0);
  if (type.kind == Kind::table) return table(type, type.blank_fields());
  if (type.kind == Kind::collection) return Value::of_entries(type, Entries());
  if (type.kind == Kind::text) return text(type, "");
  return list(type, std::vector(type.length, type.length > 0 ? blank(*type.element) : Value()));
}

}  // namespace rulepack::compiler
