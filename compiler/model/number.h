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

// An integer or an enum's value from its decimal or 0x digits, or absent if the type cannot hold
// it.
Value integer_from(const Type& type, std::string_view digits, Provenance by = {});

// An infinity or a NaN, as JSON for flatc or YAML spells it.
std::optional<double> non_finite(std::string_view text);

// The id that a key stands for: its text, its name or its digits.
std::string id_of(const Value& key);
// The reverse for an integer or enum key. Absent unless it is just as id_of would give it.
Value key_of_id(const Type& type, std::string_view id);

// Whether format 1 could not hold it: it has a number beyond ±(2^53−1), an infinity, a NaN, or an
// enum's value without a name.
bool has_wide_values(const Value& value);

// With the digits that a dump would give it, even if the type cannot hold it.
std::string number_text(const Type& type, double number);

// "from 1 to 300", "at least 0", or "" where only the type binds it.
std::string describe_bounds(const Type& type, Bounds bounds);

}  // namespace rulepack::compiler
