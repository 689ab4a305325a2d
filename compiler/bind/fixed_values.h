// A mod may not set a fixed field, and so it may not change one by replacing or removing what lies
// around that field either. Only the removal of a whole entry takes its fixed values with it.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// For a copy that replaces `old`: the copy, with the fixed values that `old` has in its tables.
Value with_fixed_values_of(const Value& old, Value copy, Arena& arena);

// Reports each edit that would change a fixed value of `before`. The first `depth` steps of each
// edit's path lead to `before`.
void refuse_fixed_changes(const Binding& binding, const Value& before, std::span<const Edit> edits,
                          std::size_t depth = 0);

}  // namespace rulepack::compiler
