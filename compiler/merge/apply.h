// Merging proper.
#pragma once

#include <span>

#include "compiler/model/edit.h"

namespace rulepack::compiler {

// The rules with every edit made. Each path must be one that the schema has. Only the tables and
// collections on those paths are copied, each once.
Value apply_edits(const Value& rules, std::span<const Edit> edits);

}  // namespace rulepack::compiler
