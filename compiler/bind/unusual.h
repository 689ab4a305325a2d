// Scalars beyond plain numbers and names: huge integers, infinities, NaN and an enum's values by
// number, with the spellings that flatc takes for them.
#pragma once

#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

// Nothing if the node is none of these, and is to be read as any other. Absent after an error.
std::optional<Value> bind_unusual(const Binding& binding, const Position& position,
                                  const Node& node, const Trail& at);

}  // namespace rulepack::compiler
