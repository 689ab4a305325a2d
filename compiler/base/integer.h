// Exact whole numbers, wide enough for both a `long` and a `ulong`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rulepack::compiler {

struct Integer {
  bool is_negative = false;  // Never for zero.
  std::uint64_t magnitude = 0;

  // Reads 12, -12 or 0x1F.
  static std::optional<Integer> parse(std::string_view text);
  static Integer of_bits(std::uint64_t bits, bool is_signed);

  std::uint64_t bits() const { return is_negative ? 0 - magnitude : magnitude; }
  double to_double() const { return static_cast<double>(magnitude) * (is_negative ? -1 : 1); }
  std::string text() const { return (is_negative ? "-" : "") + std::to_string(magnitude); }

  Integer operator-() const { return {!is_negative && magnitude != 0, magnitude}; }
  bool operator==(const Integer&) const = default;
  bool operator<(const Integer& other) const;
};

// `name` is one of + - * / %. Division rounds toward zero, and the divisor must not be zero. Gives
// nothing if the result's magnitude needs more than 64 bits.
std::optional<Integer> calculate(char name, Integer a, Integer b);

}  // namespace rulepack::compiler
