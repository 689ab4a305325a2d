// Numbers as a field's type holds them.
#pragma once

#include <optional>
#include <string>

#include "compiler/base/decimal.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Rounds to the type's precision. The range is not checked.
double to_binary(const Type& type, const Decimal& number);

// Parses and rounds a number. Returns nothing for other text, or a fraction for an integer type.
std::optional<double> number_as(const Type& type, std::string_view text);

// An integer or an enum's value, exactly.
Integer integer_in(const Value& value);
// The inverse of integer_in. The value is absent if the type cannot hold the number.
Value value_of(const Type& type, std::optional<Integer> number);
// The same for any number, which is first rounded if the type is a float or a double.
Value value_of(const Type& type, const Decimal& number);

// The spellings that flatc takes besides the usual ones: 0x1F, 0x1p3, nan, inf, 0 and 1 for a
// boolean, and an enum's value by its number or as Sound.Bang. The value is absent for any other
// text.
Value in_flatc_spelling(const Type& type, std::string_view text);

// An infinity or a NaN, as JSON for flatc or YAML spells it.
std::optional<double> non_finite(std::string_view text);

// The id that a key stands for: its text, its name or its digits.
std::string id_of(const Value& key);
// The inverse of id_of for an integer or enum key. Absent for other spellings, such as "07".
Value key_of_id(const Type& type, std::string_view id);

// The reference with another id in it. It stays as it is if its type cannot hold that id.
Value reference_to(std::string_view id, const Value& reference, Arena& arena);

// Whether the value holds something that pack format 1 cannot: a number beyond ±(2^53−1), an
// infinity, a NaN, or an enum value without a name.
bool has_wide_values(const Value& value);

// Formats a number as a dump would, even if the type cannot hold it.
std::string number_text(const Type& type, double number);

// "from 1 to 300", "at least 0", or "" if the bounds are just the type's range.
std::string describe_bounds(const Type& type, Bounds bounds);
// "from 0 to 255", with the type's own limit where there is no bound.
std::string describe_limits(const Type& type, Bounds bounds);

}  // namespace rulepack::compiler
