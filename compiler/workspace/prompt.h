// Diagnostics for a chat assistant, which cannot look the game's rules up for itself.
#pragma once

#include "compiler/workspace/baseline.h"

namespace rulepack::compiler {

// The diagnostics, and the ids, fields and bounds that it takes to mend them. The baseline may be
// null. With no diagnostics, it gives "".
std::string prompt_text(std::span<const Diagnostic> diagnostics, const Baseline* baseline);

}  // namespace rulepack::compiler
