// The history of one value.
#pragma once

#include "compiler/workspace/results.h"

namespace rulepack::compiler {

// Throws Failure if the ruleset never had that path.
Explanation explain_path(const History& history, std::string_view text);

}  // namespace rulepack::compiler
