// What a mod may do at a position.
#pragma once

#include "compiler/language/position.h"

namespace rulepack::compiler {

// Whether a table is invalid unless the field is written.
bool is_needed(const Field& field);

// Whether the game keeps the field for its baseline.
inline bool is_fixed(const Position& at, const Field& field) {
  return field.fixed && at.is_in_mod();
}
// Where mods may only edit, they cannot give an entry a field that it lacks. Any member of a union
// is available, since it takes the place of the present one.
bool is_available(const Position& table, const Field& field);
inline bool may_set(const Position& table, const Field& field) {
  return !is_fixed(table, field) && is_available(table, field);
}
// Whether null may take the field out of a table that exists, or return it to its default.
bool may_erase(const Position& table, const Field& field);

// Whether entries may be added, and so also copied, replaced and removed.
inline bool may_add(const Position& collection) {
  return collection.policy != ModPolicy::edit;
}

}  // namespace rulepack::compiler
