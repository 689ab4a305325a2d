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
// Whether the field is one that mods have a say in, and so one that a writer of mods writes.
inline bool is_for_mods(const Field& field) {
  return !field.fixed && !field.is_derived();
}

// Whether the table is an entry whose id is made of the field. A mod cannot change such a field,
// and a new entry may leave the field to its id.
inline bool is_part_of_id(const Position& table, const Field& field) {
  return table.collection && std::ranges::count(table.collection->id_parts, &field) > 0;
}

// Where mods may only edit, they cannot give an entry a field that it lacks. Any member of a union
// is available, since it takes the place of the present one.
bool is_available(const Position& table, const Field& field);
inline bool may_set(const Position& table, const Field& field) {
  return !is_fixed(table, field) && !field.is_derived() && is_available(table, field);
}
// Whether null may take the field out of a table that exists, or return it to its default.
bool may_erase(const Position& table, const Field& field);

inline bool game_has_directive(const Game& game, const Directive& directive) {
  return &directive != &directives::base || game.has_foundations;
}

// Whether entries may be added, and so also copied, replaced and removed.
inline bool may_add(const Position& collection) {
  return collection.policy != ModPolicy::edit;
}

}  // namespace rulepack::compiler
