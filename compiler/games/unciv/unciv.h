// Unciv. docs/games/unciv.md says what is read, how mods merge, and what is not checked.
#pragma once

#include "compiler/plugin/game.h"

namespace rulepack::compiler::unciv {

// The errors and warnings of the game's own checker.
inline constexpr Code game_refuses{"game-refuses", Severity::error};
inline constexpr Code game_warns{"game-warns", Severity::warning};
// That checker's warnings about uniques.
inline constexpr Code unknown_unique{"unknown-unique", Severity::warning};
inline constexpr Code misplaced_unique{"misplaced-unique", Severity::warning};
inline constexpr Code bad_parameter{"bad-parameter", Severity::warning};
inline constexpr Code retired_unique{"retired-unique", Severity::warning};
// Mistakes that the game does not report.
inline constexpr Code ignored_key{"ignored-key", Severity::warning};
inline constexpr Code ignored_file{"ignored-file", Severity::warning};
inline constexpr Code overwritten{"overwritten", Severity::warning};
inline constexpr Code misread_value{"misread-value", Severity::warning};
inline constexpr Code old_spelling{"old-spelling", Severity::warning};
inline constexpr Code bad_brackets{"bad-brackets", Severity::warning};
inline constexpr Code unfilled_slot{"unfilled-slot", Severity::warning};

const Game& game();

}  // namespace rulepack::compiler::unciv
