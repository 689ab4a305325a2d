// The games that rulepack knows by name, with the schemas and baselines compiled into it.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/games/game.h"

namespace rulepack::compiler {

struct BuiltInGame {
  std::string_view id;
  const Game& game;

  // Today's schema.
  std::shared_ptr<const Schema> schema() const;
  // Baselines are numbered from 1 in the order of their release. A game may have none.
  int releases() const;
  // Each release keeps its own schema, but may be read with a later one.
  Ruleset baseline(int release, std::shared_ptr<const Schema> later_schema = nullptr) const;
};

// The default game comes first.
std::span<const BuiltInGame> built_in_games();
// Null if there is none of that id.
const BuiltInGame* find_built_in(std::string_view id);
// The game of a studio's own schema.
const Game& plain_game();

// Every code that any game can give.
std::vector<Code> all_codes();

}  // namespace rulepack::compiler
