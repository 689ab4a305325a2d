// Gives a scalar its meaning, which its field's type decides, and checks the field's attributes.
#pragma once

#include <optional>

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// The value is absent if there was an error.
Value bind_scalar(const Binding& binding, const Position& position, const Node& node,
                  const Trail& at);

}  // namespace rulepack::compiler
