#include "compiler/model/number.h"

#include <charconv>
#include <cmath>
#include <cstdlib>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {

namespace {

// The lowest and highest number that an integer type holds.
std::pair<Integer, Integer> limits_of(const Type& type) {
  const std::uint64_t most = ~std::uint64_t{0} >> (64 - 8 * type.size + (type.is_signed() ? 1 : 0));
  return {type.is_signed() ? Integer{true, most + 1} : Integer(), {false, most}};
}

// As C writes one: 0x1.8p1 is 3.
Value hex_float(const Type& type, std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  const std::size_t mark = text.find_first_of("pP");
  if (!is_one_of(text.substr(0, 2), {"0x", "0X"}) || mark == npos || text.size() > 100) return {};
  // strtod would look for the locale's decimal mark, so the point goes into the exponent.
  const std::vector<std::string_view> halves = split(text.substr(2, mark - 2), ".");
  const std::string_view fraction = halves.size() == 2 ? halves[1] : "";
  const auto power = Decimal::parse(text.substr(mark + 1));
  if (halves.size() > 2 || !power || !power->is_integer() || power->width() > 5) return {};
  const std::string whole =
      formatted("{}0x{}{}p{}", is_negative ? "-" : "", halves[0], fraction,
                static_cast<int>(power->to_double()) - 4 * static_cast<int>(fraction.size()));
  char* end = nullptr;
  const double number = std::strtod(whole.c_str(), &end);
  if (end != whole.data() + whole.size()) return {};
  const bool is_float = type.storage == Storage::f32;
  if (!(std::abs(number) <=
        (is_float ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max())))
    return {};
  return Value::of_number(type, is_float ? static_cast<float>(number) : number);
}

// "Sound.Bang", with or without a namespace before it.
Value constant_named(const Type& type, std::string_view text) {
  const std::size_t dot = text.rfind('.');
  if (dot == npos || dot == 0) return {};
  const std::string_view name = text.substr(text.rfind('.', dot - 1) + 1);
  if (type.kind == Kind::enumeration)
    return name.starts_with(type.name + '.') ? key_of_id(type, text.substr(dot + 1)) : Value();
  if (!type.constants) return {};
  const auto found = type.constants->find(name);
  return found == type.constants->end() ? Value() : value_of(type, Integer::parse(found->second));
}

}  // namespace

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

Integer integer_in(const Value& value) {
  return Integer::of_bits(value.bits(), value.type().is_signed());
}

Value value_of(const Type& type, std::optional<Integer> number) {
  const auto [least, most] = limits_of(type);
  return !number || *number < least || most < *number ? Value()
                                                      : Value::of_bits(type, number->bits());
}

Value value_of(const Type& type, const Decimal& number) {
  if (type.kind != Kind::real) return value_of(type, number.to_integer());
  const double rounded = to_binary(type, number);
  return std::isfinite(rounded) ? Value::of_number(type, rounded) : Value();
}

Value in_flatc_spelling(const Type& type, std::string_view text) {
  if (type.kind == Kind::boolean)
    return is_one_of(text, {"0", "1"}) ? Value::of_number(type, text == "1" ? 1 : 0) : Value();
  if (type.kind == Kind::real) {
    const auto number = non_finite(text);
    return number ? Value::of_number(type, *number) : hex_float(type, text);
  }
  if (type.kind == Kind::integer && std::ranges::none_of(text, is_letter)) return {};
  const Value value = value_of(type, Integer::parse(text));
  return value ? value : constant_named(type, text);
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
  return integer_in(key).text();
}

Value key_of_id(const Type& type, std::string_view id) {
  const auto named = std::ranges::find(type.enumerators, id, &Enumerator::name);
  const Value key = named != type.enumerators.end() ? Value::of_bits(type, named->bits)
                                                    : value_of(type, Integer::parse(id));
  return key && id_of(key) == id ? key : Value();
}

Value reference_to(std::string_view id, const Value& reference, Arena& arena) {
  const Type& type = reference.type();
  const Value changed = type.kind == Kind::text ? arena.text(type, id) : key_of_id(type, id);
  return changed ? changed.by(reference.provenance()) : reference;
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
  return type.kind == Kind::real && type.range.contains(number)
             ? json_of(Value::of_number(type, number))
             : number_text(number);
}

std::string describe_limits(const Type& type, Bounds bounds) {
  const bool is_whole = type.kind == Kind::integer;
  return formatted("from {} to {}",
                   is_whole && type.has_no_min(bounds) ? limits_of(type).first.text()
                                                       : number_text(type, bounds.min),
                   is_whole && type.has_no_max(bounds) ? limits_of(type).second.text()
                                                       : number_text(type, bounds.max));
}

std::string describe_bounds(const Type& type, Bounds bounds) {
  const bool has_max = !type.has_no_max(bounds);
  const bool has_min = !type.has_no_min(bounds) || (bounds.min == 0 && has_max);
  if (has_min && has_max)
    return formatted("from {} to {}", number_text(type, bounds.min), number_text(type, bounds.max));
  if (has_min) return formatted("at least {}", number_text(type, bounds.min));
  return has_max ? formatted("at most {}", number_text(type, bounds.max)) : "";
}

}  // namespace rulepack::compiler
