// The way into the binding stage, which binding.h describes.
#pragma once

#include "compiler/bind/header.h"

namespace rulepack::compiler {

// The mod's sound edits, whatever else was reported. `binding` has its origin and what came before
// it.
std::vector<Edit> bind_mod(const Binding& binding, const Parts& parts,
                           std::span<const Body> bodies);

// A baseline's rules. Each part is a ruleset document, {"game": ..., "rules": ...}, or else the
// bare rules. The first must be a document unless the user has named the game.
Value bind_baseline(const Parts& parts, const Game& game, const Schema& schema, bool is_game_named,
                    Report& report);

// The game that a mod's "format" or a document's "game" names, or "".
std::string_view game_named_by(const Source& source);

}  // namespace rulepack::compiler
