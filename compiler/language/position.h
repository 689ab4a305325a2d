// Where a key or a value stands in a mod or baseline: its type, what is there already, and which
// rules of the game apply.
#pragma once

#include <optional>

#include "compiler/language/directives.h"
#include "compiler/language/names.h"
#include "compiler/plugin/game.h"

namespace rulepack::compiler {

// Stands in for the field of a value that is in none, such as the root.
inline const Field no_field;

// It points into the schema and the earlier rules, which must outlive it.
struct Position {
  const Game* game;
  Names* names;  // Null in a baseline, which has no earlier entries to name.
  const Type* type;
  const Value* old = &absent_value;  // The value that is there before this mod.
  const Field* field = &no_field;    // Its attributes apply to the value.
  Bounds bounds = field->bounds;
  // That of the nearest collection. Outside any, every field can be set and none removed.
  std::optional<ModPolicy> policy = {};
  const Type* collection = nullptr;  // Null unless the value is an entry.
  Scopes scopes = 0;                 // Which directives may stand among the value's keys.
  // The mode at the top of the file, which reaches as far as the root's collections.
  Mode default_mode = Mode::unstated;
  // `old` as a player sees it, with the values that the game derives. Relative values and
  // conditions start from this one, while edits apply to `old`, so that the rest is derived again.
  const Value* finished = old;

  bool is_in_mod() const { return names != nullptr; }

  // These three step into a table, a collection and a list.
  Position of_field(const Field& inner) const;
  Position of_entry(const Value& entry = absent_value) const { return of_entry(entry, entry); }
  Position of_entry(const Value& entry, const Value& finished_entry) const;
  Position of_item() const;
  Position of_choice() const;  // Into the value of `all` in a collection.
  // Any of the first three, for a step of a path. Gives nothing if the value has no such part.
  std::optional<Position> of_step(const PathStep& step) const;
  // The same place with nothing in it yet, as in a new entry.
  Position emptied() const;
};

// The top of a mod that changes those rules.
Position root_of_mod(const Game& game, const Value& rules, Names& names);

}  // namespace rulepack::compiler
