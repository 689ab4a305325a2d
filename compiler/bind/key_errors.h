// The errors that a key can have, whether it names a field or an entry.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// Reports a node that is no object. In YAML, a heading whose lines are all commented out counts as
// an empty object.
bool holds_members(const Binding& binding, const Node& node, const Trail& at,
                   std::string_view wanted);

// Reports a list that cannot give the table's fields in order since it has too many items or too
// few, and tells whether it did.
bool refuse_wrong_length(const Binding& binding, const Position& table, const Node& node,
                         const Trail& at);

// For a key that is not the exact name. Only JSON gets a warning, since programs read that too.
void tolerate_spelling(const Binding& binding, const Node& key, const Trail& meant);

void refuse_repeat(Report& report, const Node& key, const Node& first, const Trail& at);

// If the key names a deprecated field of the table, this reports that and returns true. flatc takes
// such a field, so in a baseline it is only a warning.
bool report_deprecated(const Position& table, const Node& key, Path path, Report& report);

// The end of a message about a whole file that does not fit a built-in game, which may have been
// assumed. For a studio's game it is "".
std::string other_game_advice(const Game& game);

// The end of a message, if an unknown key is what YAML makes of a common mistake, such as `cost:9`.
// Otherwise "".
std::string yaml_cause(const Member& member);

// The id in `known` that the key is a typo for, going by ids and then by display names, or "".
std::string nearest_entry(const Binding& binding, const Value& known, std::string_view key);

// The member's key names no entry of the collection, which is at `at`. `advice` ends the message if
// nothing better is known. Gives the id that was suggested, or "".
std::string refuse_unknown_entry(const Binding& binding, const Position& collection,
                                 const Member& member, const Trail& at, std::string_view advice);

// Where an earlier mod removed the entry, or null if none did.
const Provenance* removal_of(const Binding& binding, const Trail& entry);

}  // namespace rulepack::compiler
