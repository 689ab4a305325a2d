// Checks a source against the schema and the rules so far, and lowers it to what merging needs.
#pragma once

#include "compiler/check/reading.h"

namespace rulepack::compiler {

// The edits are the sound ones, whatever else was reported.
Mod lower_mod(const Source& source, const Game& game, const Schema& schema, const Value& before,
              Report& report);

// The rules of a ruleset document: {"game": ..., "rules": ...}.
Value lower_document(const Source& source, const Game& game, const Schema& schema, Report& report);

// The game that a mod's "format" or a document's "game" names, or "".
std::string_view game_named_by(const Source& source);

}  // namespace rulepack::compiler
