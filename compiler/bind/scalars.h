// Gives a scalar its meaning, which its field's type decides, and checks the field's attributes.
#pragma once

#include <optional>

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// Where a value is to go.
struct Target {
  const Field& field;
  const Type& type;  // The field's, or its items'.
  const Value& old;  // What is there before this mod.
  Bounds bounds = field.bounds;
  std::string_view likely_meant =
      {};  // For a new entry: an old id that its own is a slip away from.
};

// Absent if there was an error.
Value bind_scalar(const Binding& binding, const Target& target, const Node& node, const Trail& at);

// Whether the node is "+= 2" or the like, for a number.
bool is_relative(const Type& type, const Node& node);

}  // namespace rulepack::compiler
