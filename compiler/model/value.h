// A part of a ruleset: typed and immutable. Copies share their contents, so a merge copies only the
// path to what it changes, and a comparison skips whatever two rulesets share.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/source_file.h"

namespace rulepack::compiler {

struct Type;
struct Entry;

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

class Value {
 public:
  Value() = default;

  // A boolean is 0 or 1, and an enumerator is its number.
  static Value of_number(const Type& type, double number, Place place = {});
  static Value of_text(const Type& type, std::string_view text, Place place = {});
  static Value of_items(const Type& type, std::vector<Value> items, Place place = {});
  // One value for each field of the type. An empty list or collection among them becomes absent.
  static Value of_fields(const Type& type, std::vector<Value> fields, Place place = {});
  // Sorted by id, and no id twice.
  static Value of_entries(const Type& type, std::vector<Entry> entries, Place place = {});

  explicit operator bool() const { return type_ != nullptr; }
  Kind kind() const { return kind_; }
  const Type& type() const { return *type_; }

  // Where it was written: an entry's place is its key. Even an absent value can have a place,
  // where a mod removed it. This is how late checks find their line, and conflicts their rival.
  Place place() const { return place_; }
  Value placed(Place place) const;

  // Each of these gives zero or nothing for a value of another kind, so lookups can be chained.
  double number() const { return number_; }
  bool is_true() const { return number_ != 0; }
  std::string_view text() const {  // Also an enumerator's name.
    return {static_cast<const char*>(contents_.get()),
            kind_ == Kind::text || kind_ == Kind::enumeration ? size_ : 0};
  }
  std::span<const Value> items() const { return contents<Value>(Kind::list); }
  std::span<const Value> fields() const { return contents<Value>(Kind::table); }
  std::span<const Entry> entries() const;
  const Value& operator[](std::string_view field_or_id) const;

  // A copy of this table with another value in one field.
  Value with(std::string_view field, Value value) const;

  bool is_empty_container() const;
  // Whether the two are copies of one value. Values that are merely equal need not be.
  bool shares(const Value& other) const {
    return contents_ == other.contents_ && type_ == other.type_ && number_ == other.number_;
  }
  // Compares by names, so the two may be of different versions of a schema.
  bool operator==(const Value& other) const;

 private:
  Value(const Type& type, std::shared_ptr<const void> contents, std::size_t size, Place place);

  template <typename Element>
  static Value of_vector(const Type& type, std::vector<Element> elements, Place place);

  template <typename Element>
  std::span<const Element> contents(Kind kind) const {
    return {static_cast<const Element*>(contents_.get()), kind_ == kind ? size_ : 0};
  }

  const Type* type_ = nullptr;
  double number_ = 0;                     // Exact for every integer that a ruleset may hold.
  std::shared_ptr<const void> contents_;  // The first character or element.
  std::uint32_t size_ = 0;
  Kind kind_ = Kind::absent;  // The type's, kept at hand for every walk.
  Place place_;
};

struct Entry {
  std::string id;
  Value value;  // The table without its key, or the bare value.
};

inline std::span<const Entry> Value::entries() const {
  return contents<Entry>(Kind::collection);
}

}  // namespace rulepack::compiler
