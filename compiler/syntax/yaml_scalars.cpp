#include "compiler/syntax/yaml_scalars.h"

namespace rulepack::compiler {
namespace {

// Takes an escape off the front, or gives nothing if there is no such escape.
std::optional<char32_t> take_escape(std::string_view& text) {
  constexpr std::string_view letters = "0abt\tnvfre \"/\\N_LP";
  constexpr std::u32string_view meanings{U"\0\a\b\t\t\n\v\f\r\x1b \"/\\\x85\xA0\u2028\u2029",
                                         letters.size()};
  if (const std::size_t known = letters.find(text[1]); known != npos) {
    text.remove_prefix(2);
    return meanings[known];
  }
  const std::size_t digits = text[1] == 'x' ? 2 : text[1] == 'u' ? 4 : text[1] == 'U' ? 8 : 0;
  const auto value = digits > 0 ? hex_digits(text.substr(2), digits) : std::nullopt;
  if (!value || *value > 0x10FFFF) return std::nullopt;
  text.remove_prefix(2 + digits);
  if (!is_surrogate(*value)) return value;
  // JSON writes a character beyond U+FFFF as two halves, and JSON is YAML.
  const char32_t low = text.starts_with("\\u") ? hex_digits(text.substr(2), 4).value_or(0) : 0;
  const auto pair = joined_surrogates(*value, low);
  if (pair) text.remove_prefix(6);
  return pair;
}

// Takes blanks off the front, and counts the line breaks among them.
std::size_t take_breaks(std::string_view& text) {
  const std::string_view blanks = take_prefix(text, text.find_first_not_of(" \t\n"));
  return static_cast<std::size_t>(std::ranges::count(blanks, '\n'));
}

}  // namespace

std::size_t end_of_quoted(std::string_view text, std::size_t start) {
  const char quote = text[start];
  for (std::size_t at = start + 1; at < text.size(); ++at) {
    if (quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''") {
      ++at;
    } else if (text[at] == quote) {
      return at + 1;
    }
  }
  return npos;
}

std::string decode_scalar(Place scalar) {
  std::string_view rest = scalar.text();
  const char quote = rest.front();
  if (quote == '"' || quote == '\'') rest = rest.substr(1, rest.size() - 2);
  std::string value;
  while (!rest.empty()) {
    const std::string_view from = rest;
    if (is_blank(rest.front())) {
      // One line break is a space, and each further one a line break.
      const std::size_t breaks = take_breaks(rest);
      value += breaks == 0   ? std::string(from.substr(0, from.size() - rest.size()))
               : breaks == 1 ? " "
                             : std::string(breaks - 1, '\n');
    } else if (quote == '"' && rest.starts_with("\\\n")) {
      rest.remove_prefix(1);
      value.append(take_breaks(rest) - 1, '\n');
    } else if (quote == '"' && rest.front() == '\\') {
      const auto character = take_escape(rest);
      if (!character) {
        const auto offset = static_cast<std::size_t>(from.data() - scalar.file->text().data());
        throw Failure(codes::syntax, place_in(*scalar.file, offset, 1),
                      R"(YAML has no such escape; write a backslash as \\, or use single quotes)");
      }
      append_utf8(value, *character);
    } else {
      value += rest.front();
      rest.remove_prefix(quote == '\'' && rest.front() == '\'' ? 2 : 1);
    }
  }
  return value;
}

}  // namespace rulepack::compiler
