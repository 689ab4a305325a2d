// The games that rulepack knows by name.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/plugin/game.h"

namespace rulepack::compiler {

// The default game comes first.
std::span<const Game* const> built_in_games();
// Null if there is none of that id.
const Game* find_built_in(std::string_view id);

// Every code that any game can give.
std::vector<Code> all_codes();
std::vector<Code> warning_codes();

}  // namespace rulepack::compiler
