// A part of a ruleset: typed and immutable. A value is a view, as std::string_view is. Its contents
// lie in an Arena, and last as long as that arena does. Copies share their contents, so a merge
// copies only the path to what it changes, and a comparison skips whatever two rulesets share.
//
// To work with values, include model/schema.h.
#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <string_view>

#include "compiler/base/source_file.h"

namespace rulepack::compiler {

class Entries;
struct Type;

enum class Kind : std::uint8_t {
  absent,
  boolean,
  integer,
  real,
  enumeration,
  text,
  list,
  table,  // Structs too.
  collection,
};

// Where a value came from: a mod's index in the stack, or from_baseline.
using Origin = int;
inline constexpr Origin from_baseline = -1;

// How a value came to be. `place` is only for messages. Decisions use `origin` and `is_written`,
// which a value from a pack has too.
struct Provenance {
  Place place = {};  // An entry's place is its key.
  Origin origin = from_baseline;
  bool is_written = false;  // False for a default or a derived value.
};

class Value {
 public:
  Value() = default;

  // These make the values that need no memory of their own. An Arena makes the rest.
  // A boolean is 0 or 1. A whole number must be within ±2^53.
  static inline Value of_number(const Type& type, double number, Provenance by = {});
  // An integer or an enum's value, from its 64 bits in two's complement.
  static inline Value of_bits(const Type& type, std::uint64_t bits, Provenance by = {});
  static Value of_entries(const Type& type, Entries entries, Provenance by = {});
  // An entry as a table. For a bare entry, that is a table of one field which views `entry` itself.
  static Value row_of(const Type& collection, const Value& entry);

  explicit operator bool() const { return kind() != Kind::absent; }
  Kind kind() const { return static_cast<Kind>(kind_); }
  inline const Type& type() const;

  // Even an absent value has a provenance, if a mod removed it.
  Place place() const {
    return {{static_cast<std::uint32_t>(file_)},
            static_cast<std::uint32_t>(offset_),
            static_cast<std::uint32_t>(length_)};
  }
  Origin origin() const { return static_cast<Origin>(origin_) + from_baseline; }
  bool is_written() const { return is_written_ != 0; }
  Provenance provenance() const { return {place(), origin(), is_written()}; }
  // A copy with another provenance. Its parts keep theirs.
  inline Value by(Provenance provenance) const;

  // Each of these gives zero or nothing for a value of another kind, so lookups can be chained.
  inline double number() const;  // An integer beyond ±2^53 is rounded.
  // As of_bits takes them. A list of flags gives the bits of them all.
  inline std::uint64_t bits() const;
  bool is_true() const { return number() != 0; }
  inline std::string_view text() const;  // Also an enumerator's name.
  inline std::span<const Value> items() const;
  inline std::span<const Value> fields() const;
  inline Entries entries() const;
  // A table's field or a collection's entry, or else an absent value.
  const Value& find(std::string_view field_or_id) const;
  // Like find, for a name that is written in C++. A table without that field throws
  // std::logic_error, so that a misspelt name cannot switch a rule off.
  const Value& operator[](std::string_view field_or_id) const;

  // True for an empty list or collection, and for a union with no member.
  inline bool is_empty_container() const;
  // Whether the two are copies of one value. Values that are merely equal need not be.
  bool shares(const Value& other) const {
    return payload_ == other.payload_ && type_ == other.type_;
  }
  // Compares by names, so the two may be of different versions of a schema.
  bool operator==(const Value& other) const;

 private:
  friend class Arena;

  // The characters of a text and the items of a list have their count just before them.
  using Count = std::uint32_t;

  inline Value(Kind kind, std::uint32_t type, std::uint64_t payload, Provenance by);
  inline Value(const Type& type, std::uint64_t payload, Provenance by);
  Value(const Type& type, const void* contents, Provenance by)
      : Value(type, std::uint64_t{reinterpret_cast<std::uintptr_t>(contents)}, by) {}

  bool has_bits() const {
    return kind() == Kind::integer || kind() == Kind::boolean || kind() == Kind::enumeration;
  }
  template <typename Part>
  const Part* contents() const {
    return std::bit_cast<const Part*>(static_cast<std::uintptr_t>(payload_));
  }
  std::size_t count() const {
    Count count = 0;
    std::memcpy(&count, contents<char>() - sizeof count, sizeof count);
    return count;
  }
  std::string_view enumerator_name() const;

  // An integer's bits, a double's bits, or the address of the contents.
  std::uint64_t payload_ = 0;
  std::uint64_t kind_ : 4 = 0;  // A copy of the type's kind, which saves a lookup in every walk.
  std::uint64_t is_written_ : 1 = 0;
  std::uint64_t offset_ : SourceFile::offset_bits = 0;
  std::uint64_t length_ : SourceFile::offset_bits = 0;
  std::uint64_t type_ : id_bits = 0;
  std::uint64_t file_ : id_bits = 0;
  // Counted from from_baseline. Each mod has a file, so there are no more mods than ids.
  std::uint64_t origin_ : id_bits = 0;
};

static_assert(sizeof(Value) == 24);

// What a lookup that returns a reference gives when it finds nothing.
inline constexpr Value absent_value;

// Equal values have equal hashes, so values can be the keys of a hash table.
struct ValueHash {
  std::size_t operator()(const Value& value) const;
};

}  // namespace rulepack::compiler
