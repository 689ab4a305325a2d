#include "compiler/model/number.h"

#include <charconv>

#include "compiler/base/compose.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {

double to_binary(const Type& type, const Decimal& number) {
  return type.storage == Storage::f32 ? number.to_float() : number.to_double();
}

std::optional<double> number_as(const Type& type, std::string_view text) {
  // Nearly every number is a short integer, which every type holds exactly.
  int small = 0;
  const char* end = text.data() + text.size();
  if (!text.empty() && text.size() <= 7 && std::from_chars(text.data(), end, small).ptr == end)
    return small;

  const auto decimal = Decimal::parse(text);
  if (!decimal || (type.kind == Kind::integer && !decimal->is_integer())) return std::nullopt;
  return to_binary(type, *decimal);
}

std::string number_text(const Type& type, double number) {
  return type.range.contains(number) ? json_of(Value::of_number(type, number))
                                     : number_text(number);
}

std::string describe_bounds(const Type& type, Bounds bounds) {
  const bool has_min =
      bounds.min > type.range.min || (bounds.min == 0 && bounds.max < type.range.max);
  const bool has_max = bounds.max < type.range.max;
  if (has_min && has_max)
    return compose("from {} to {}", number_text(type, bounds.min), number_text(type, bounds.max));
  if (has_min) return compose("at least {}", number_text(type, bounds.min));
  return has_max ? compose("at most {}", number_text(type, bounds.max)) : "";
}

}  // namespace rulepack::compiler
