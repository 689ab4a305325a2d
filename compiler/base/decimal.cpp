#include "compiler/base/decimal.h"

#include <cstdlib>
#include <vector>

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

std::string_view take_digits(std::string_view& text) {
  return take_prefix(text, text.find_first_not_of("0123456789"));
}

// Removes a leading sign, if there is one, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

// Turns column sums, most significant first, into digits. The total must fit and not be negative.
std::string carried(const std::vector<int>& columns) {
  std::string digits(columns.size(), '0');
  int carry = 0;
  for (std::size_t i = columns.size(); i-- > 0;) {
    const int sum = columns[i] + carry;
    const int digit = (sum % 10 + 10) % 10;
    digits[i] = static_cast<char>('0' + digit);
    carry = (sum - digit) / 10;
  }
  return digits;
}

}  // namespace

Decimal::Decimal(bool negative, std::string digits, long exponent)
    : negative_(negative), digits_(std::move(digits)), exponent_(exponent) {
  digits_.erase(0, digits_.find_first_not_of('0'));
  for (; digits_.ends_with('0'); ++exponent_) digits_.pop_back();
  if (digits_.empty()) {
    negative_ = false;
    exponent_ = 0;
  }
}

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const bool negative = take_sign(text);
  std::string digits(take_digits(text));
  long exponent = 0;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    const std::string_view fraction = take_digits(text);
    digits += fraction;
    exponent = -static_cast<long>(fraction.size());
  }
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool down = take_sign(text);
    const std::string_view power = take_digits(text);
    if (power.empty()) return std::nullopt;
    long shift = 0;  // The cap prevents overflow. No file has enough digits to make up for it.
    for (const char digit : power) shift = std::min(shift * 10 + (digit - '0'), 200'000'000L);
    exponent += down ? -shift : shift;
  }
  if (digits.empty() || !text.empty()) return std::nullopt;
  return Decimal(negative, std::move(digits), exponent);
}

std::size_t Decimal::width() const {
  const long whole_places = static_cast<long>(digits_.size()) + exponent_;
  return static_cast<std::size_t>(std::max(whole_places, 0L) + std::max(-exponent_, 0L));
}

Decimal Decimal::operator-() const {
  return {!negative_, digits_, exponent_};
}

Decimal Decimal::operator+(const Decimal& other) const {
  const long exponent = std::min(exponent_, other.exponent_);
  std::string mine = digits_ + std::string(static_cast<std::size_t>(exponent_ - exponent), '0');
  std::string theirs =
      other.digits_ + std::string(static_cast<std::size_t>(other.exponent_ - exponent), '0');
  const std::size_t size = std::max(mine.size(), theirs.size()) + 1;
  mine.insert(0, size - mine.size(), '0');
  theirs.insert(0, size - theirs.size(), '0');

  const bool negative = mine >= theirs ? negative_ : other.negative_;
  const int my_sign = negative_ == negative ? 1 : -1;
  const int their_sign = other.negative_ == negative ? 1 : -1;
  std::vector<int> columns(size);
  for (std::size_t i = 0; i < size; ++i) {
    columns[i] = my_sign * (mine[i] - '0') + their_sign * (theirs[i] - '0');
  }
  return {negative, carried(columns), exponent};
}

Decimal Decimal::operator*(const Decimal& other) const {
  std::vector<int> columns(digits_.size() + other.digits_.size());
  for (std::size_t i = 0; i < digits_.size(); ++i) {
    for (std::size_t j = 0; j < other.digits_.size(); ++j) {
      columns[i + j + 1] += (digits_[i] - '0') * (other.digits_[j] - '0');
    }
  }
  return {negative_ != other.negative_, carried(columns), exponent_ + other.exponent_};
}

Decimal Decimal::percent() const {
  return {negative_, digits_, exponent_ - 2};
}

Decimal Decimal::rounded() const {
  if (is_integer()) return *this;
  Decimal sum = *this + Decimal(negative_, "5", -1);
  if (sum.is_integer()) return sum;
  const long kept = std::max(static_cast<long>(sum.digits_.size()) + sum.exponent_, 0L);
  return {negative_, sum.digits_.substr(0, static_cast<std::size_t>(kept)), 0};
}

// The text has no decimal point, so strtod reads it the same way in every locale.
std::string Decimal::scientific() const {
  return (negative_ ? "-0" : "0") + digits_ + 'e' + std::to_string(exponent_);
}

std::string Decimal::digits() const {
  return (negative_   ? "-"
          : is_zero() ? "0"
                      : "") +
         digits_ + std::string(static_cast<std::size_t>(exponent_), '0');
}

std::optional<Integer> Decimal::to_integer() const {
  return is_integer() && width() <= 20 ? Integer::parse(digits()) : std::nullopt;
}

// Adding zero turns the -0 of an underflow into 0.
double Decimal::to_double() const {
  // Converting an integer rounds as strtod does, and is faster.
  if (const auto whole = to_integer()) return whole->to_double();
  return std::strtod(scientific().c_str(), nullptr) + 0.0;
}

float Decimal::to_float() const {
  return std::strtof(scientific().c_str(), nullptr) + 0.0F;
}

}  // namespace rulepack::compiler
