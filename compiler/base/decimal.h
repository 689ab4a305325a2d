// Exact decimal numbers. In binary, 35 * 1.1 is a hair over 38.5 and 45 * 0.7 a hair under 31.5, so
// a percentage would round one way or the other by luck.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/base/integer.h"

namespace rulepack::compiler {

class Decimal {
 public:
  // Reads 12, -0.5, +.5, 5. or 1e2. Leading zeros are ignored.
  static std::optional<Decimal> parse(std::string_view text);

  bool is_zero() const { return digits_.empty(); }
  bool is_integer() const { return exponent_ >= 0; }
  // The number of digits in fixed notation: 3 for 12.5, 100 and .001. Wide numbers are slow to add.
  std::size_t width() const;

  Decimal operator-() const;
  Decimal operator+(const Decimal& other) const;
  Decimal operator*(const Decimal& other) const;
  Decimal percent() const;  // The number divided by 100.
  Decimal rounded() const;  // To a whole number, halves away from zero.

  // The nearest binary number, or an infinity.
  double to_double() const;
  float to_float() const;
  std::string digits() const;  // Of a whole number, in full and with its sign.
                               // Nothing for a fraction, and for a number that is too large.
  std::optional<Integer> to_integer() const;

 private:
  Decimal(bool negative, std::string digits, long exponent);

  std::string scientific() const;

  // The value is digits_ × 10^exponent_, with no zero at either end of the digits.
  bool negative_;
  std::string digits_;
  long exponent_;
};

}  // namespace rulepack::compiler
