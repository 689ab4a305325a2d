// What a key means. This is the one definition: the binder, the sheet reader, the editor's help,
// the rewriter and the writers all ask it. Nothing here reports or changes anything.
#pragma once

#include <string>
#include <vector>

#include "compiler/base/path.h"
#include "compiler/language/entries.h"

namespace rulepack::compiler {

struct Meaning {
  enum class Kind : std::uint8_t {
    field,
    lifted_field,  // `food`, for the field `inner` of the sub-table `field`.
    union_tag,     // flatc's `weapon_type`, beside the union `field`.
    own_id,        // The key field of an entry, such as `id`.
    entry,         // An entry that exists.
    new_entry,     // An id that no entry has, which the game may or may not allow.
    entry_list,    // `scout, archer`, whose names `names_in` gives.
    directive,
    comment,
    ambiguous,
    unknown,
  };

  Kind kind = Kind::unknown;
  const Field* field = nullptr;
  // For Kind::field, it is null unless a union tag beside the key chooses this member.
  const Field* inner = nullptr;
  const Directive* directive = nullptr;
  std::string_view id = {};        // It points into the key or the earlier rules.
  bool is_loose = false;           // The key is a display name, or is in another letter case.
  bool is_former = false;          // The key is the name or id from before a rename.
  const Rename* rename = nullptr;  // For a former id.
  // The ids that an ambiguous key could mean, or the sub-tables that have a field of its name.
  std::vector<std::string> candidates = {};

  bool is_field() const { return kind == Kind::field || kind == Kind::lifted_field; }
  bool is_entry() const { return kind == Kind::entry || kind == Kind::new_entry; }
};

// The member is one of `object`. A directive in its value or a union tag beside it may matter.
Meaning resolve(const Position& at, const Member& member, const Node& object = {});
// The same for a key that has no value.
Meaning resolve(const Position& at, std::string_view key, Syntax syntax);
// The same where a key can name only one entry, as the id in a row or in a list of keys does.
Meaning resolve_entry(const Position& collection, const Member& member);

// Whether the key is `all` or a list of names, as a dialect that has such groups would read it.
bool is_group_key(const Position& collection, const Member& member);

// The names in `scout, archer`, as views of the key.
std::vector<std::string_view> names_in(std::string_view key);

// The position of the value of a key that has that meaning, or nothing if the value is no part of
// the rules. The steps that lead there are added to `path`.
std::optional<Position> enter(const Position& at, const Meaning& meaning, const Node& value,
                              Path& path);

// A key that may be written at a position.
struct KnownKey {
  std::string_view name;
  Meaning meaning;
};
// The fields, lifted fields and directives that may be written there. Ids are not among them.
std::vector<KnownKey> keys_at(const Position& at, Syntax syntax);

inline constexpr std::string_view tag_suffix = "_type";
inline std::string tag_name(const std::string& union_name) {
  return union_name + std::string(tag_suffix);
}
// The tag beside a union, or beside a list of unions, if the object has one.
const Member* union_tag_of(const Field& field, const Node& object);
// The name of the member that a tag chooses, which may be no member's, or nothing for NONE.
std::optional<std::string_view> member_named_by(const Type& type, const Node& tag);

// Nothing if the node is no word for true or false in its dialect.
std::optional<bool> boolean_in(const Node& node);
// Whether the node is "+= 2" or the like, for a number.
bool is_relative(const Type& type, const Node& node);
// Whether a relative value or a list operation stands anywhere in the node.
bool builds_on_old(const Position& at, const Node& node);

}  // namespace rulepack::compiler
