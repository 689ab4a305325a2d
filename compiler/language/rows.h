// A row is an entry with its id inside it, as in `- {id: scout, cost: 9}`.
#pragma once

#include <optional>

#include "compiler/model/renames.h"
#include "compiler/model/schema.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// Stands between the parts of an id that is `made_of` fields.
inline constexpr std::string_view id_separator = ":";

// The member of the row that holds its id, or null.
const Member* id_in_row(const Type& collection, const Node& row);

// The member that sets the field, or null.
const Member* member_in_row(const Type& collection, const Node& row, const Field& field);

// A value as it stands in a made id.
std::string spelling_of_part(const Value& value);

// The id of a row that states none: the values that its key is `made_of`, joined by ":". Gives
// nothing if the key is made of nothing, or the row lacks a part that has no default.
std::optional<std::string> made_id(const Type& collection, const Node& row);

// The inverse: a text for each part, or none at all if the id is not of that form.
std::vector<std::string_view> parts_of_id(const Type& collection, std::string_view id);
// The id after the renames of the entries that its parts refer to, and the last of those or null.
std::pair<std::string, const Rename*> with_parts_renamed(const Type& collection,
                                                         std::string_view id,
                                                         const Renames& renames);

// The id and the entry, as if they were a key and its value, or nothing if the row lacks either.
// An id that had to be made is kept in `made`.
std::optional<Member> entry_in_row(const Type& collection, const Node& row, std::string& made);

}  // namespace rulepack::compiler
