// The edits of the smallest mod that makes one ruleset of another.
#pragma once

#include "compiler/model/diff.h"
#include "compiler/plugin/game.h"

namespace rulepack::compiler {

enum class Grain {
  whole,  // Each list is written whole, and so is an entry that mods replace by default.
  patch,  // Only the fields that differ are written, and the items that a list gains and loses.
};

// Whether the game's own rules may rewrite the value that changed.
bool is_derived_by_game(const Game& game, const Type& root, const Change& change);

// The edits that remove and add items to make one list of texts of another. There are none if that
// cannot be done, or if no item stays, since the whole list is then the plainer way to say it.
std::vector<Edit> item_edits(const Path& path, const Value& old, const Value& list, Arena& arena);

// It leaves out every derived value. Entries with a position come in that order.
std::vector<Edit> smallest_edits(const Game& game, const Value& before, const Value& after,
                                 Grain grain, Arena& arena);

}  // namespace rulepack::compiler
