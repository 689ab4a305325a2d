// Finds the rulesets in a copy of a game as players have it, for identify.h.
#pragma once

#include <optional>

#include "compiler/workspace/identify.h"

namespace rulepack::compiler {

// If the argument is a copy of a game, this gives the folder in it that holds the game's rulesets.
// If it is a path into such an archive, as in Game.jar/rules/Classic, this gives that folder.
std::optional<Input> open_installation(const Files& files, const std::string& argument,
                                       Expect expect, const Options& options);

// The game's rulesets in the folder that open_installation gave, with the usual one first. There
// are none in any other input.
std::vector<Input> rulesets_in(const Input& folder);

}  // namespace rulepack::compiler
