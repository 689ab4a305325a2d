#include "compiler/model/number.h"

#include <charconv>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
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

Value integer_from(const Type& type, std::string_view digits, Provenance by) {
  const bool is_negative = digits.starts_with('-');
  if (is_negative) digits.remove_prefix(1);
  const bool is_hex = digits.starts_with("0x") || digits.starts_with("0X");
  if (is_hex) digits.remove_prefix(2);
  std::uint64_t size = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), size, is_hex ? 16 : 10);
  if (error != std::errc() || end != digits.data() + digits.size()) return {};
  const std::uint64_t most = ~std::uint64_t{0} >> (64 - 8 * type.size + (type.is_signed() ? 1 : 0));
  if (size > (!is_negative ? most : type.is_signed() ? most + 1 : 0)) return {};
  return Value::of_bits(type, is_negative ? 0 - size : size, by);
}

std::optional<double> non_finite(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text.size() > 8 || is_digit(text.back())) return std::nullopt;
  const std::string word = folded(text);
  if (is_one_of(word, {"nan", ".nan"})) return std::numeric_limits<double>::quiet_NaN();
  if (!is_one_of(word, {"inf", ".inf", "infinity"})) return std::nullopt;
  return (is_negative ? -1 : 1) * std::numeric_limits<double>::infinity();
}

std::string id_of(const Value& key) {
  if (key.kind() == Kind::text || !key.text().empty()) return std::string(key.text());
  return key.type().is_signed() ? std::to_string(static_cast<std::int64_t>(key.bits()))
                                : std::to_string(key.bits());
}

Value key_of_id(const Type& type, std::string_view id) {
  const auto named = std::ranges::find(type.enumerators, id, &Enumerator::name);
  const Value key =
      named != type.enumerators.end() ? Value::of_bits(type, named->bits) : integer_from(type, id);
  return key && id_of(key) == id ? key : Value();
}

bool has_wide_values(const Value& value) {
  switch (value.kind()) {
    case Kind::integer:
    case Kind::real: return !Bounds().contains(value.number());
    case Kind::enumeration: return value.text().empty();
    case Kind::list: return std::ranges::any_of(value.items(), has_wide_values);
    case Kind::table: return std::ranges::any_of(value.fields(), has_wide_values);
    case Kind::collection:
      return std::ranges::any_of(value.entries(), has_wide_values, &Entry::value);
    default: return false;
  }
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
    return formatted("from {} to {}", number_text(type, bounds.min), number_text(type, bounds.max));
  if (has_min) return formatted("at least {}", number_text(type, bounds.min));
  return has_max ? formatted("at most {}", number_text(type, bounds.max)) : "";
}

}  // namespace rulepack::compiler
