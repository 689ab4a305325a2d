// A game's schema, flattened once from FlatBuffers' reflection into what the stages ask of it.
#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/model/arena.h"
#include "compiler/model/check.h"

namespace rulepack::compiler {

// Beyond this, a double skips whole numbers, and JSON readers would disagree.
inline constexpr double largest_number = 9007199254740991.0;
// The deepest that objects and lists may nest, in a file and in a ruleset.
inline constexpr int max_depth = 48;

// A mod's format is the id of its game, then this, then a version: "dungeon-mod/1".
inline constexpr std::string_view mod_format_marker = "-mod/";

struct Bounds {
  double min = -largest_number;
  double max = largest_number;
  // A bound of ±largest_number usually stands for none, unless an attribute has stated it.
  bool is_min_stated = false;
  bool is_max_stated = false;

  bool contains(double number) const { return number >= min && number <= max; }
};

// How FlatBuffers stores a scalar.
enum class Storage : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

// Calls `use` with a zero of the C++ type that `storage` stands for.
template <typename Use>
decltype(auto) with_stored_type(Storage storage, Use&& use) {
  switch (storage) {
    case Storage::i8: return use(std::int8_t{});
    case Storage::u8: return use(std::uint8_t{});
    case Storage::i16: return use(std::int16_t{});
    case Storage::u16: return use(std::uint16_t{});
    case Storage::i32: return use(std::int32_t{});
    case Storage::u32: return use(std::uint32_t{});
    case Storage::i64: return use(std::int64_t{});
    case Storage::u64: return use(std::uint64_t{});
    case Storage::f32: return use(float{});
    case Storage::f64: break;
  }
  return use(double{});
}

// What a mod may do in a collection.
enum class ModPolicy : std::uint8_t { edit, extend, replace };

// A text may have one of the attributes `file` and `translate`.
enum class Mark : std::uint8_t { none, file, translate };

struct Field {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  std::string name;
  std::string help;
  const Type* type = nullptr;
  std::size_t index = 0;   // Among its table's fields.
  std::uint16_t slot = 0;  // Its vtable offset, or its byte offset in a struct.
  Value default_value;     // Absent unless the field is inline data that is always present.
  bool required = false;
  bool is_in_root = false;  // It is a field of the root table.

  // The attributes of schema/attributes.fbs. On a list, scalar attributes apply to each item.
  Bounds bounds;
  std::size_t max_length = unlimited;
  std::size_t min_items = 0;
  std::size_t max_items = unlimited;
  std::string ref;
  std::vector<std::string> also;  // It includes the names of `was`.
  std::vector<std::string> was;
  std::vector<std::string> made_of;
  std::string derive;
  std::vector<std::string> extensions;  // Of `file`, as extension_of gives them.
  Mark mark = Mark::none;
  ModPolicy mods = ModPolicy::edit;
  bool line = false;
  bool unique = false;
  bool cosmetic = false;
  bool fixed = false;
  bool position = false;
  bool acyclic = false;
  bool json = false;

  bool is_derived() const { return !derive.empty(); }
};

struct Enumerator {
  std::string name;
  double number;
  std::uint64_t bits = 0;  // The exact value, in two's complement.
};

// The value of each "Enum.Name" of a schema.
using Constants = std::map<std::string, std::string, std::less<>>;

struct Type : Numbered<Type> {
  // A type with nothing but a kind serves for values that no schema describes.
  explicit Type(Kind its_kind = Kind::absent) : kind(its_kind) {}

  Kind kind;
  std::string name;

  // Scalars.
  Storage storage = Storage::u8;
  // The storage's range, limited to ±largest_number. 64-bit integers and floats can exceed it.
  Bounds range;
  const Constants* constants = nullptr;
  std::vector<Enumerator> enumerators;  // Sorted by number.
  bool is_json = false;                 // A text that holds canonical JSON.

  // Tables and structs.
  std::vector<Field> fields;         // In declared order, without the key and deprecated fields.
  std::vector<std::size_t> by_name;  // Indexes into `fields`, sorted by name.
  std::unordered_map<std::string_view, const Field*> index;  // Only a table of many fields has one.
  std::vector<std::string> deprecated;                       // All names of the deprecated fields.
  // The names of all the fields that the .fbs file declares, in the order of their ids.
  std::vector<std::string> declared;
  // The fields by their `also` names, each as written and in its loose_form.
  std::map<std::string, const Field*, std::less<>> other_names;
  std::vector<std::string> name_patterns;  // Of the root: those of its other names that have a *.
  const Field* position = nullptr;         // The field with the attribute `position`.
  bool is_struct = false;
  // A union is a table with one field at most. Each field is a member, and its slot is the tag.
  bool is_union = false;
  std::vector<Check> checks;            // The checks on the table and on its fields.
  std::vector<Derivation> derivations;  // Each comes after those that it reads.
  bool holds_derived = false;           // A derived field lies in it, at any depth.
  bool holds_files = false;             // The same for each Mark.
  bool holds_translatable = false;

  // The bytes that a value takes inside a table, struct or list.
  std::size_t size = 4;
  std::size_t alignment = 4;

  // Lists and collections.
  const Type* element = nullptr;
  bool is_flags = false;   // A list of an enum's bits, stored as one number.
  std::size_t length = 0;  // Of a fixed array, and otherwise 0.
  // Collections. An entry is stored as a `row` and its key. If the row's one field is "value",
  // that field is `bare`, and entries hold its value rather than a table.
  const Type* row = nullptr;
  const Field* bare = nullptr;
  // The key's attributes apply to the ids. A list may have a key too, which only sorts its items.
  Field key;
  std::vector<const Field*> id_parts;  // The fields of the row that the key is `made_of`.

  bool holds(Mark mark) const { return mark == Mark::file ? holds_files : holds_translatable; }
  bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
  bool is_scalar() const {
    return is_number() || kind == Kind::boolean || kind == Kind::enumeration;
  }
  // Stored as a vector, and absent when empty.
  bool is_container() const {
    return (kind == Kind::list && !is_inline()) || kind == Kind::collection;
  }
  bool is_inline() const { return is_scalar() || is_struct || is_flags || length > 0; }
  bool holds_unions() const { return (kind == Kind::list ? element : this)->is_union; }
  bool is_signed() const { return static_cast<int>(storage) % 2 == 0; }
  // Whether the bounds leave that end to the type's own limit, which for a 64-bit type is beyond
  // `range`.
  bool has_no_min(Bounds bounds) const { return bounds.min == range.min && !bounds.is_min_stated; }
  bool has_no_max(Bounds bounds) const { return bounds.max == range.max && !bounds.is_max_stated; }
  // Whether a number that the type can hold is within the bounds.
  bool allows(Bounds bounds, double number) const {
    return (number >= bounds.min || has_no_min(bounds)) &&
           (number <= bounds.max || has_no_max(bounds));
  }

  // These lookups return null if there is no match.
  const Field* field(std::string_view field_name) const;
  // The field that takes the place of a field of that name in an older version of the schema.
  const Field* successor_of(std::string_view old_name) const;
  // The reverse: the field of this older table whose place `later` takes.
  const Field* predecessor_of(const Field& later) const;
  const Enumerator* enumerator(double number) const;

  // For a name that is written in C++. Throws std::logic_error if there is no such field.
  const Field& known_field(std::string_view field_name) const;

  // Each field's default.
  std::vector<Value> blank_fields() const;
};

// The form in which an `also` name is compared: in lower case, and with one space for each run of
// blanks and commas. A comma separates the attribute's names, so "Size, m" is named as "Size m".
std::string loose_form(std::string_view name);

// The same field in another version of its table, older or newer, or null.
inline const Field* counterpart_in(const Type& table, const Field& field) {
  const Field* later = table.successor_of(field.name);
  return later ? later : table.predecessor_of(field);
}

// The field whose attributes apply to the entries of a collection.
inline const Field& entry_field(const Field& collection) {
  return collection.type->bare ? *collection.type->bare : collection;
}

// Values name a schema's types, so the schema must outlive them.
struct Schema {
  std::string game;
  bool is_named_by_file = false;     // The root table has no `game`, so the file's name is used.
  std::string identifier;            // FlatBuffers' file identifier, or "".
  std::string binary;                // What a pack holds: the reflection data, without comments.
  std::uint32_t format_version = 1;  // The lowest pack format that supports this schema.
  const Type* root = nullptr;
  std::deque<Type> types;
  Constants constants;               // Known only from a .fbs file.
  std::set<std::string> extensions;  // Of all the fields with `file`.
  Arena defaults;
  // For each pass over the rules that derived fields need, the collections that the pass reads
  // through references. See Derivation::pass.
  std::vector<std::set<std::string>> derivation_passes;

  std::string mod_format() const { return game + std::string(mod_format_marker) + "1"; }
};

}  // namespace rulepack::compiler

#include "compiler/model/value_inline.h"
