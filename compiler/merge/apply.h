// Applies a mod's edits to values.
#pragma once

#include <span>

#include "compiler/model/edit.h"

namespace rulepack::compiler {

// The value after those edits, which all have one path, given the value `old` before them.
Value result_of(std::span<const Edit* const> edits, const Value& old, Arena& arena);
// Makes one edit of the kind add_items or remove_items.
void change_items(const Edit& edit, std::vector<Value>& items);

// Returns `value` with every edit made. Each path must exist in the schema, and its first `depth`
// steps lead to `value`. Only the tables and nodes on those paths are copied, each once.
Value apply_edits(const Value& value, std::span<const Edit> edits, Arena& arena,
                  std::size_t depth = 0);

// Records the entries that the mod removes, and forgets the removals that it undoes.
void trace_removals(const Mod& mod, Removals& removals);

}  // namespace rulepack::compiler
