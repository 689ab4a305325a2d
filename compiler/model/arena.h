// The memory that values lie in. A baseline has one arena, and so does each stack of mods on it.
//
// A value may point into its own arena, and into whatever that arena retains. A stack's arena
// retains its baseline and its mods' files, so whoever holds the arena may use any of the stack's
// values. Nothing is freed before the whole arena is. One thread at a time may add to an arena.
#pragma once

#include <memory>
#include <memory_resource>
#include <vector>

#include "compiler/model/entries.h"

namespace rulepack::compiler {

class Arena {
 public:
  // Each of these copies what it is given, one level deep.
  Value text(const Type& type, std::string_view text, Provenance by = {});
  Value list(const Type& type, std::span<const Value> items, Provenance by = {});
  // A list of the flags that have those bits.
  Value flags(const Type& type, std::uint64_t bits, Provenance by = {});
  // One value for each field of the type. An empty list or collection among them becomes absent.
  Value table(const Type& type, std::span<const Value> fields, Provenance by = {});
  // The entries of `old`, with changes as for Entries::with.
  Value collection(const Type& type, std::span<const Entry> changes, Provenance by = {},
                   Entries old = Entries());
  // A copy of the table with another value in one field.
  Value with(const Value& table, std::string_view field, Value value);
  // A table with every field at its default, a zero, or an empty list or collection.
  Value blank(const Type& type);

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
    void* start = memory_.allocate(std::max<std::size_t>(gap + count * sizeof(T), 1), alignof(T));
    return reinterpret_cast<T*>(static_cast<char*>(start) + gap);
  }

  // A copy of the parts with their count before them, as Value expects.
  template <typename Part>
  Part* counted_copy(std::span<const Part> parts);

  std::pmr::monotonic_buffer_resource memory_{4096};
  std::vector<std::shared_ptr<const void>> retained_;
};

// Calls `visit` with each entry, which it must not keep. Entries that are still in a pack are
// decoded a leaf at a time and then dropped, so a walk over a large pack needs little memory.
template <typename Visit>
void scan_entries(Entries entries, Visit visit) {
  for (const EntryNode* leaf : entries.leaves()) {
    Arena scratch;
    for (const Entry& entry : leaf->peek(scratch)) visit(entry);
  }
}

}  // namespace rulepack::compiler
