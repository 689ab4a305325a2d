// Scalars beyond plain numbers and names: huge integers, infinities, NaN and an enum's values by
// number, with the spellings that flatc takes for them.
#pragma once

#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

// Gives nothing if the node is an ordinary scalar, and an absent value after an error.
std::optional<Value> bind_unusual(const Binding& binding, const Position& position,
                                  const Node& node, const Trail& at);

}  // namespace rulepack::compiler
