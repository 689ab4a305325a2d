// The way into the binding stage, which binding.h describes.
#pragma once

#include "compiler/bind/header.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// Gives the mod its edits: the valid ones, whatever else was reported. `binding` has the mod's
// origin and what came before it, and `baseline` is the rules that its sheets were written against.
// `renames` are those that the binding follows, and lose the former ids that the mod takes.
void bind_mod(const Binding& binding, Parts parts, const Value& baseline, Renames& renames,
              Mod& mod);

// Gives a ruleset that has its schema the rules of a baseline. Each part is a ruleset document,
// {"game": ..., "rules": ...}, or the bare rules, or the field that it is named after. The first
// must be a document unless the user has named the game.
void bind_baseline(Parts parts, const Game& game, bool is_game_named, Ruleset& ruleset,
                   Arena& arena, Report& report);

}  // namespace rulepack::compiler
