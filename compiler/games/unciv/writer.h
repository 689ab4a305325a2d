// Writes rules as a mod in the game's own format: the reverse of folder.h and merge.h.
#pragma once

#include <rulepack/compiler.h>

#include "compiler/model/value.h"

namespace rulepack::compiler::unciv {

// As Format::write_mod. What the format cannot express is left out, for the caller to notice.
FilesInMemory write_folder(const Value& before, const Value& after, bool is_base);

}  // namespace rulepack::compiler::unciv
