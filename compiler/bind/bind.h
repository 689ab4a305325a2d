// The way into the binding stage, which binding.h describes.
#pragma once

#include "compiler/bind/header.h"

namespace rulepack::compiler {

// Gives the mod its edits: the valid ones, whatever else was reported. `binding` has the mod's
// origin and what came before it, and `baseline` is the rules that its sheets were written against.
void bind_mod(const Binding& binding, const Parts& parts, const Value& baseline, Mod& mod);

// A baseline's rules. Each part is a ruleset document, {"game": ..., "rules": ...}, or else the
// bare rules. The first must be a document unless the user has named the game.
Value bind_baseline(Parts parts, const Game& game, const Schema& schema, bool is_game_named,
                    Arena& arena, Report& report);

}  // namespace rulepack::compiler
