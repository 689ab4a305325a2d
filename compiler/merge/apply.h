// Applies a mod's edits to values.
#pragma once

#include <span>

#include "compiler/model/edit.h"

namespace rulepack::compiler {

// The value at the edit's path after the edit, given the value `old` before it.
Value result_of(const Edit& edit, const Value& old);

// Returns `value` with every edit made. Each path must exist in the schema, and its first `depth`
// steps lead to `value`. Only the tables and nodes on those paths are copied, each once.
Value apply_edits(const Value& value, std::span<const Edit> edits, std::size_t depth = 0);

// Records the entries that the mod removes, and forgets the removals that it undoes.
void trace_removals(const Mod& mod, Removals& removals);

}  // namespace rulepack::compiler
