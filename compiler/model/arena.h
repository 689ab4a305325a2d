// The memory that values lie in. A baseline has one arena, and so does each stack of mods on it.
//
// A value may point into its own arena, and into whatever that arena retains. A stack's arena
// retains its baseline and its mods' files, so whoever holds the arena may use any of the stack's
// values. Nothing is freed before the whole arena is. One thread at a time may add to an arena.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "compiler/model/entries.h"

namespace rulepack::compiler {

class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // Each of these copies what it is given, one level deep.
  Value text(const Type& type, std::string_view text, Provenance by = {}) {
    char* first = counted_room<char>(text.size());
    text.copy(first, text.size());
    return {type, first, by};
  }
  Value list(const Type& type, std::span<const Value> items, Provenance by = {});
  // The same, where `make` gives the item of each index. It saves gathering the items first.
  template <typename Make>
  Value list_of(const Type& type, std::size_t count, Make make, Provenance by = {}) {
    auto* first = counted_room<Value>(count);
    for (std::size_t i = 0; i < count; ++i) new (first + i) Value(make(i));
    return finish_list(type, {first, count}, by);
  }
  // A list of the flags that have those bits.
  Value flags(const Type& type, std::uint64_t bits, Provenance by = {});
  // One value for each field of the type. An empty list or collection among them becomes absent.
  Value table(const Type& type, std::span<const Value> fields, Provenance by = {});
  // The same, where `make` gives the value of each Field. `Table` is Type, which is not yet
  // defined.
  template <typename Table, typename Make>
  Value table_of(const Table& type, Make make, Provenance by = {}) {
    auto* first = room_for<Value>(type.fields.size());
    for (Value* next = first; const auto& field : type.fields) {
      new (next) Value(make(field));
      if (next->is_empty_container()) *next = absent_value.by(next->provenance());
      ++next;
    }
    return {type, first, by};
  }
  // The entries of `old`, with changes as for Entries::with.
  Value collection(const Type& type, std::span<const Entry> changes, Provenance by = {},
                   Entries old = Entries());
  // A copy of the table with another value in one field.
  Value with(const Value& table, std::string_view field, Value value);
  // A table with every field at its default, a zero, or an empty list or collection.
  Value blank(const Type& type);

  // Past this many bytes, making a value throws std::bad_alloc.
  void limit_to(std::uint64_t bytes) { bytes_left_ = bytes; }

  // Keeps something that the values point into alive: a schema, a file, a pack or another arena.
  void retain(std::shared_ptr<const void> owner) { retained_.push_back(std::move(owner)); }

  // Plain storage, for objects that need no destructor.
  template <typename T>
  std::span<T> allocate(std::size_t count) {
    T* first = room_for<T>(count);
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }
  template <typename T>
  const T& keep(const T& object) {
    return *new (room_for<T>(1)) T(object);
  }
  template <typename T>
  std::span<const T> keep_all(std::span<const T> objects) {
    T* first = room_for<T>(objects.size());
    std::uninitialized_copy(objects.begin(), objects.end(), first);
    return {first, objects.size()};
  }
  std::string_view keep_text(std::string_view text) {
    return {keep_all(std::span(text)).data(), text.size()};
  }

 private:
  // `gap` is the number of bytes to leave free before the objects.
  template <typename T>
  T* room_for(std::size_t count, std::size_t gap = 0) {
    static_assert(std::is_trivially_destructible_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
    constexpr std::size_t size_of_one = sizeof(T);
    if (count > std::numeric_limits<std::ptrdiff_t>::max() / size_of_one) throw std::bad_alloc();
    const std::size_t size = gap + count * size_of_one;
    // A block ends on an aligned address, so the bytes that are left tell the padding.
    const std::size_t padding = unused_.size() % alignof(T);
    std::byte* start = nullptr;
    if (padding + size < unused_.size()) {
      start = unused_.data() + padding;
      unused_ = unused_.subspan(padding + size);
    } else {
      start = room_in_new_block(size);
    }
    return reinterpret_cast<T*>(start + gap);
  }

  // Room for the parts of a text or list, with their count before them, as Value expects.
  template <typename Part>
  Part* counted_room(std::size_t count) {
    const auto stored = static_cast<Value::Count>(count);
    Part* first = room_for<Part>(count, std::max(sizeof stored, alignof(Part)));
    std::memcpy(reinterpret_cast<char*>(first) - sizeof stored, &stored, sizeof stored);
    return first;
  }

  std::byte* room_in_new_block(std::size_t size);
  Value finish_list(const Type& type, std::span<Value> items, Provenance by);

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::span<std::byte> unused_;  // The rest of the block that is being filled.
  std::uint64_t bytes_left_ = ~std::uint64_t{0};
  std::vector<std::shared_ptr<const void>> retained_;
};

// Calls `visit` with each entry of the leaf, which it must not keep. Entries that are still in a
// pack are decoded and then dropped, so a walk over a large pack needs little memory.
template <typename Visit>
void scan_leaf(const EntryNode& leaf, const Visit& visit) {
  Arena scratch;
  for (const Entry& entry : leaf.peek(scratch)) visit(entry);
}

}  // namespace rulepack::compiler
