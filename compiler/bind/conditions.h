// Which entries a $where chooses.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// The entries that meet the condition as they are before this mod. It gives none after reporting a
// condition that is wrong.
std::vector<const Entry*> entries_where(const Binding& binding, const Position& collection,
                                        const Node& condition, const Trail& at);

}  // namespace rulepack::compiler
