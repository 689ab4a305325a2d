// Resource catalogues. docs/games/resources.md describes their files and rules.
#pragma once

#include "compiler/game/game.h"

namespace rulepack::compiler::resources {

const Game& game();

}  // namespace rulepack::compiler::resources
