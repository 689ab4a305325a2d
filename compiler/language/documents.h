// The top level of a file: the header of a mod, and what tells a mod from a baseline.
#pragma once

#include "compiler/language/position.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// A table with a field for each directive of a mod's title, within the game's limits.
std::unique_ptr<const Type> title_type(TitleLimits limits);

// The mode of the entries in a file that state none. A part falls back on its mod's main file.
Mode default_mode_of(const Node& root, const Node& main = {});

// Whether the file has a mod's `name`, in any letter case.
bool has_title(const Node& root);
// Whether the file is a ruleset document, {"game": ..., "rules": ...}, rather than a mod.
bool is_document(const Node& root);
// Whether a file of a baseline holds the fields of `rules` with no document around them.
bool is_bare(const Node& root, const Type& rules);
// The game that a mod's format or a document names, or "".
std::string_view game_named_by(const Node& root);

}  // namespace rulepack::compiler
