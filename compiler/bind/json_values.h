// A field with the attribute `json` takes any value, and holds its canonical JSON as text.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// The value is absent if there was an error.
Value bind_json(const Binding& binding, const Position& position, const Node& node,
                const Trail& at);

}  // namespace rulepack::compiler
