// Edits as a mod in the game's own JSON.
#pragma once

#include "compiler/model/edit.h"
#include "compiler/write/json.h"

namespace rulepack::compiler {

// Edits with a common start must stand together. A whole table leaves out its defaults, and its
// position unless it was written or `with_positions` says so.
Json mod_json(const Schema& schema, const Title& title, std::span<const Edit> edits,
              bool with_positions);

}  // namespace rulepack::compiler
