// Tessera4X, a 4X game for the browser. docs/games/tessera4x.md says what is special about it.
#pragma once

#include "compiler/plugin/game.h"

namespace rulepack::compiler::tessera4x {

inline constexpr Code stale_blurb{"stale-blurb", Severity::warning};
inline constexpr Code shared_name{"shared-name", Severity::warning};
inline constexpr Code brief_differs{"brief-differs", Severity::warning};

// The schema's maximum `range` is for aircraft. Other units have this lower one.
inline constexpr double longest_ground_range = 4;

const Game& game();

}  // namespace rulepack::compiler::tessera4x
