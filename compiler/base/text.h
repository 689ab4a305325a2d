// UTF-8, and the small pieces that messages are made of.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler {

inline constexpr std::size_t npos = std::string_view::npos;

struct CodePoint {
  static constexpr char32_t invalid = 0x110000;
  char32_t value;
  std::size_t size;  // In bytes; 1 where invalid.
};

// `at` must be inside the text.
CodePoint code_point_at(std::string_view text, std::size_t at);
void append_utf8(std::string& text, char32_t code_point);
// The offset of the first byte that is not UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);
std::string with_invalid_utf8_replaced(std::string_view text);
std::size_t count_code_points(std::string_view text);
// The longest start, or end, of the text with at most that many code points.
std::string_view first_code_points(std::string_view text, std::size_t count);
std::string_view last_code_points(std::string_view text, std::size_t count);

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || is_capital(c);
}
constexpr bool is_name_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_';
}
constexpr bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}
// C0 and C1 controls, and Unicode's line and paragraph separators.
constexpr bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029;
}

constexpr bool is_surrogate(char32_t unit) {
  return unit >= 0xD800 && unit <= 0xDFFF;
}
// The character beyond U+FFFF that two UTF-16 units spell, or nothing if they are no such pair.
constexpr std::optional<char32_t> joined_surrogates(char32_t high, char32_t low) {
  if (high >> 10 != 0x36 || low >> 10 != 0x37) return std::nullopt;
  return 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
}

inline bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != npos;
}
inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

// The commas of Chinese and Japanese, which separate nothing in YAML.
inline bool has_wide_comma(std::string_view text) {
  return contains(text, "，") || contains(text, "、");
}

// Removes and returns the first `size` bytes, or the whole text if it is shorter.
inline std::string_view take_prefix(std::string_view& text, std::size_t size) {
  const std::string_view prefix = text.substr(0, size);
  text.remove_prefix(prefix.size());
  return prefix;
}

bool has_controls(std::string_view text);

// Without blanks and no-break spaces at either end.
std::string_view trimmed(std::string_view text);
// Lower-cases Latin, Greek and Cyrillic letters. Use it to match names, never to store them.
std::string folded(std::string_view text);
std::vector<std::string_view> split(std::string_view text, std::string_view separator);
// "a, b or c", with `last` as " or ".
std::string joined(const std::vector<std::string>& parts, std::string_view last = ", ");
// "a, b, c, d and 4 more", where `others` names what is left out of more than five.
std::string some_of(std::vector<std::string> names, std::string_view others = "more");

// "1 mod", "6,000 characters".
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

// The number that the text's first `count` characters spell in hexadecimal, if they all do.
std::optional<std::uint32_t> hex_digits(std::string_view text, std::size_t count);

// The text, cut off with "..." if it has more than that many code points.
std::string shortened(std::string_view text, std::size_t most);
// A user's text for a message: in quotes, and shortened if long.
std::string in_quotes(std::string_view text);
// Escapes the control characters that a terminal would act on.
std::string printable(std::string_view text);
// The same for JSON, whose texts may hold such characters above U+007E. Its meaning is unchanged.
std::string printable_json(std::string json);

}  // namespace rulepack::compiler
