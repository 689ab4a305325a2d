// Resource catalogues. docs/games/resources.md describes their files and rules.
#pragma once

#include "compiler/plugin/game.h"

namespace rulepack::compiler::resources {

const Game& game();

}  // namespace rulepack::compiler::resources
