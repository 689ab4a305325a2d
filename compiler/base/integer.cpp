#include "compiler/base/integer.h"

#include <charconv>
#include <limits>

namespace rulepack::compiler {
namespace {

Integer with_sign(bool is_negative, std::uint64_t magnitude) {
  return {is_negative && magnitude != 0, magnitude};
}

}  // namespace

std::optional<Integer> Integer::parse(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  std::uint64_t magnitude = 0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), magnitude, is_hex ? 16 : 10);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return with_sign(is_negative, magnitude);
}

Integer Integer::of_bits(std::uint64_t bits, bool is_signed) {
  return is_signed && bits >> 63 != 0 ? Integer{true, 0 - bits} : Integer{false, bits};
}

bool Integer::operator<(const Integer& other) const {
  if (is_negative != other.is_negative) return is_negative;
  return is_negative ? other.magnitude < magnitude : magnitude < other.magnitude;
}

std::optional<Integer> calculate(char name, Integer a, Integer b) {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  const bool signs_differ = a.is_negative != b.is_negative;
  switch (name) {
    case '-': return calculate('+', a, -b);
    case '/': return with_sign(signs_differ, a.magnitude / b.magnitude);
    case '%': return with_sign(a.is_negative, a.magnitude % b.magnitude);
    case '*':
      if (b.magnitude != 0 && a.magnitude > most / b.magnitude) return std::nullopt;
      return with_sign(signs_differ, a.magnitude * b.magnitude);
    default:
      if (a.magnitude < b.magnitude) std::swap(a, b);
      if (signs_differ) return with_sign(a.is_negative, a.magnitude - b.magnitude);
      if (a.magnitude > most - b.magnitude) return std::nullopt;
      return Integer{a.is_negative, a.magnitude + b.magnitude};
  }
}

}  // namespace rulepack::compiler
