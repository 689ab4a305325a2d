// The games that rulepack knows by name.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/plugin/game.h"

namespace rulepack::compiler {

// The default game comes first.
std::span<const Game* const> built_in_games();
// Returns null if no game has that id.
const Game* find_built_in(std::string_view id);

// Every diagnostic code, including those of the built-in games.
std::vector<Code> all_codes();
std::vector<Code> warning_codes();

}  // namespace rulepack::compiler
