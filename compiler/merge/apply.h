// Merging proper: edits are applied to values.
#pragma once

#include <span>

#include "compiler/model/edit.h"

namespace rulepack::compiler {

// What the edit's path holds after it, if it held `old` before.
Value result_of(const Edit& edit, const Value& old);

// The value with every edit made. Each path must be one that the schema has, and its first `depth`
// steps lead to the value. Only the tables and nodes on those paths are copied, each once.
Value apply_edits(const Value& value, std::span<const Edit> edits, std::size_t depth = 0);

// Notes what the mod removes, and forgets what it brings back.
void trace_removals(const Mod& mod, Removals& removals);

}  // namespace rulepack::compiler
