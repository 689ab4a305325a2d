// Gives a scalar its meaning, which its field's type decides, and checks the field's attributes.
#pragma once

#include <optional>

#include "compiler/check/reading.h"

namespace rulepack::compiler {

// Where a value is to go.
struct Target {
  const Field& field;
  const Type& type;  // The field's, or its items'.
  const Value& old;  // What is there before this mod.
  Bounds bounds = field.bounds;
};

// Absent if there was an error.
Value read_scalar(const Reading& reading, const Target& target, const Node& node, const Trail& at);

// Whether the node is "+= 2" or the like, for a number.
bool is_relative(const Type& type, const Node& node);

// The text as that type holds it, range aside. Nothing for a fraction where a whole number belongs.
std::optional<double> number_as(const Type& type, std::string_view text);

// "from 1 to 300", "at least 0", or "" where only the type binds it.
std::string describe_bounds(const Type& type, Bounds bounds);

}  // namespace rulepack::compiler
