// A part of a ruleset: typed and immutable. Copies share their contents, so a merge copies only the
// path to what it changes, and a comparison skips whatever two rulesets share.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/source_file.h"
#include "compiler/model/entries.h"

namespace rulepack::compiler {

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

  // A boolean is 0 or 1, and an enumerator is its number.
  static Value of_number(const Type& type, double number, Provenance by = {});
  // An integer, an enum's value or a set of flags, from its 64 bits in two's complement.
  static Value of_bits(const Type& type, std::uint64_t bits, Provenance by = {});
  static Value of_text(const Type& type, std::string_view text, Provenance by = {});
  static Value of_items(const Type& type, std::vector<Value> items, Provenance by = {});
  // One value for each field of the type. An empty list or collection among them becomes absent.
  static Value of_fields(const Type& type, std::vector<Value> fields, Provenance by = {});
  // The entries of `old`, with changes as for Entries::with.
  static Value of_entries(const Type& type, std::vector<Entry> changes, Provenance by = {},
                          Entries old = Entries());

  explicit operator bool() const { return type_ != nullptr; }
  Kind kind() const { return kind_; }
  const Type& type() const { return *type_; }

  // Even an absent value has a provenance, if a mod removed it.
  Place place() const { return place_; }
  Origin origin() const { return origin_; }
  bool is_written() const { return is_written_ != 0; }
  Provenance provenance() const { return {place_, origin(), is_written()}; }
  // A copy with another provenance. Its parts keep theirs.
  Value by(Provenance provenance) const;

  // Each of these gives zero or nothing for a value of another kind, so lookups can be chained.
  double number() const { return number_; }
  std::uint64_t bits() const;  // As of_bits takes them.
  bool is_true() const { return number_ != 0; }
  std::string_view text() const {  // Also an enumerator's name.
    return {static_cast<const char*>(contents_.get()),
            kind_ == Kind::text || kind_ == Kind::enumeration ? size_ : 0};
  }
  std::span<const Value> items() const { return contents(Kind::list); }
  std::span<const Value> fields() const { return contents(Kind::table); }
  Entries entries() const {
    return Entries(kind_ == Kind::collection ? static_cast<const Entries::Node*>(contents_.get())
                                             : nullptr);
  }
  // A table's field or a collection's entry, or else an absent value.
  const Value& find(std::string_view field_or_id) const;
  // Like find, for a name that is written in C++. A table without that field throws
  // std::logic_error, so that a misspelt name cannot switch a rule off.
  const Value& operator[](std::string_view field_or_id) const;

  // A copy of this table with another value in one field.
  Value with(std::string_view field, Value value) const;

  // True for an empty list or collection, and for a union with no member.
  bool is_empty_container() const;
  // Whether the two are copies of one value. Values that are merely equal need not be.
  bool shares(const Value& other) const {
    return contents_ == other.contents_ && type_ == other.type_ && number_ == other.number_;
  }
  // Compares by names, so the two may be of different versions of a schema.
  bool operator==(const Value& other) const;

 private:
  Value(const Type& type, std::shared_ptr<const void> contents, std::size_t size, Provenance by);

  void set(Provenance by);
  std::span<const Value> contents(Kind kind) const {
    return {static_cast<const Value*>(contents_.get()), kind_ == kind ? size_ : 0};
  }

  const Type* type_ = nullptr;
  double number_ = 0;  // An integer too large for this keeps its exact bits in `contents_`.
  std::shared_ptr<const void> contents_;  // The first character or element, or a tree of entries.
  std::uint32_t size_ = 0;
  Kind kind_ = Kind::absent;  // A copy of the type's kind, which saves a load in every walk.
  // A Provenance, packed, since a large ruleset has millions of values.
  unsigned is_written_ : 1 = 0;
  int origin_ : 23 = from_baseline;
  Place place_;
};

// What a lookup that returns a reference gives when it finds nothing.
extern const Value absent_value;

struct Entry {
  std::string id;
  Value value;  // The table without its key, or the bare value.
};

inline Entries::Iterator& Entries::Iterator::operator++() {
  ++index_;
  if (++at_ == leaf_end_) find_leaf();
  return *this;
}

// Walks two collections by id, and passes over what they share. `visit` gets an id and its value in
// each, which may be absent in one of them.
template <typename Visit>
void for_each_unshared(Entries before, Entries after, Visit visit) {
  const auto old_end = before.end();
  const auto end = after.end();
  for (auto old = before.begin(), now = after.begin(); old != old_end || now != end;) {
    if (now == end || (old != old_end && old->id < now->id)) {
      visit(old->id, old->value, absent_value);
      ++old;
    } else if (old == old_end || now->id < old->id) {
      visit(now->id, absent_value, now->value);
      ++now;
    } else if (&*old == &*now) {
      old.skip_leaf();
      now.skip_leaf();
    } else {
      if (!old->value.shares(now->value)) visit(now->id, old->value, now->value);
      ++old;
      ++now;
    }
  }
}

}  // namespace rulepack::compiler
