// Writes rules as a mod in the game's own format: the reverse of folder.h and merge.h.
#pragma once

#include <rulepack/compiler.h>

#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {

// Implements Format::write_mod. Anything that the format cannot express is left out, so the caller
// must check the result.
FilesInMemory write_folder(const Value& before, const Value& after, bool is_base);

}  // namespace rulepack::compiler::unciv
