// The way into the binding stage, which binding.h describes.
#pragma once

#include "compiler/bind/header.h"

namespace rulepack::compiler {

// The mod's sound edits, whatever else was reported. `binding` has its origin and what came before
// it.
std::vector<Edit> bind_mod(const Binding& binding, const Parts& parts,
                           std::span<const Body> bodies);

// The rules of a ruleset document: {"game": ..., "rules": ...}.
Value bind_document(const Source& source, const Game& game, const Schema& schema, Report& report);

// The game that a mod's "format" or a document's "game" names, or "".
std::string_view game_named_by(const Source& source);

}  // namespace rulepack::compiler
