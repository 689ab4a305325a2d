// Numbers as a field's type holds them.
#pragma once

#include <optional>
#include <string>

#include "compiler/base/decimal.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// The nearest number of that type's precision, range aside.
double to_binary(const Type& type, const Decimal& number);

// The same from text. Nothing for what is no number, or for a fraction where an integer belongs.
std::optional<double> number_as(const Type& type, std::string_view text);

// With the digits that a dump would give it, even if the type cannot hold it.
std::string number_text(const Type& type, double number);

// "from 1 to 300", "at least 0", or "" where only the type binds it.
std::string describe_bounds(const Type& type, Bounds bounds);

}  // namespace rulepack::compiler
