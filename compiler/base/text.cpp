#include "compiler/base/text.h"

#include <utf8.h>

#include <charconv>
#include <cstring>

#include "compiler/base/format.h"

namespace rulepack::compiler {
namespace {

char32_t lower_case(char32_t c) {
  const auto within = [c](char32_t low, char32_t high) { return c >= low && c <= high; };
  if (within('A', 'Z') || (within(0xC0, 0xDE) && c != 0xD7)) return c + 0x20;
  if (within(0x391, 0x3AB) || within(0x410, 0x42F)) return c + 0x20;
  if (within(0x400, 0x40F)) return c + 0x50;
  if (within(0x100, 0x12F) || within(0x14A, 0x177)) return c | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return c + (c & 1);
  return c;
}

bool reorders_text(char32_t c) {
  return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

// The length of the prefix that is ASCII, found eight bytes at a time.
std::size_t ascii_length(std::string_view text) {
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, &text[at], sizeof word);
    if ((word & 0x8080808080808080) != 0) break;
  }
  while (at < text.size() && is_ascii(text[at])) ++at;
  return at;
}

}  // namespace

CodePoint code_point_at(std::string_view text, std::size_t at) {
  if (is_ascii(text[at])) return {static_cast<char32_t>(text[at]), 1};
  const std::string_view longest = text.substr(at, 4);
  if (find_invalid_utf8(longest) == 0) return {CodePoint::invalid, 1};
  const char* next = longest.data();
  const char32_t value = utf8::unchecked::next(next);
  return {value, static_cast<std::size_t>(next - longest.data())};
}

void append_utf8(std::string& text, char32_t code_point) {
  utf8::unchecked::append(code_point, std::back_inserter(text));
}

std::size_t find_invalid_utf8(std::string_view text) {
  // Nearly all text is ASCII, which need not be decoded.
  for (std::size_t at = ascii_length(text); at < text.size(); at += ascii_length(text.substr(at))) {
    const std::string_view rest = text.substr(at);
    const std::string_view run(rest.begin(), std::ranges::find_if(rest, is_ascii));
    if (const std::size_t bad = utf8::find_invalid(run); bad != npos) return at + bad;
    at += run.size();
  }
  return npos;
}

// Hashes depend on one U+FFFD for each invalid byte, whereas utfcpp writes one for a whole run.
std::string with_invalid_utf8_replaced(std::string_view text) {
  std::string result;
  for (std::size_t bad = 0; (bad = find_invalid_utf8(text)) != npos; text.remove_prefix(bad + 1)) {
    result.append(text.substr(0, bad)).append("\uFFFD");
  }
  return result.append(text);
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string_view first_code_points(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; end < text.size() && count > 0; --count) end += code_point_at(text, end).size;
  return text.substr(0, end);
}

std::string_view last_code_points(std::string_view text, std::size_t count) {
  std::size_t start = text.size();
  while (start > 0 && count > 0) {
    if (!is_continuation(text[--start])) --count;
  }
  return text.substr(start);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00A0";
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string folded(std::string_view text) {
  // Most words are all ASCII, which needs no decoding.
  std::string result(text.begin(), std::ranges::find_if_not(text, is_ascii));
  for (char& c : result) c = is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c;
  for (std::size_t at = result.size(); at < text.size();) {
    const CodePoint next = code_point_at(text, at);
    append_utf8(result, next.value == CodePoint::invalid ? 0xFFFD : lower_case(next.value));
    at += next.size;
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view last) {
  std::string result;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) result += i + 1 == parts.size() ? last : ", ";
    result += parts[i];
  }
  return result;
}

std::string some_of(std::vector<std::string> names, std::string_view others) {
  constexpr std::size_t most = 5;
  if (const std::size_t count = names.size(); count > most) {
    names.resize(most - 1);
    names.push_back(counted(count - names.size(), others, others));
  }
  return joined(names, " and ");
}

bool has_controls(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).size) {
    if (is_control(code_point_at(text, at).value)) return true;
  }
  return false;
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  std::string figure = std::to_string(count);
  for (std::size_t end = figure.size(); end > 3; end -= 3) figure.insert(end - 3, ",");
  if (count == 1) return formatted("1 {}", noun);
  return plural.empty() ? formatted("{} {}s", figure, noun) : formatted("{} {}", figure, plural);
}

std::optional<std::uint32_t> hex_digits(std::string_view text, std::size_t count) {
  if (text.size() < count) return std::nullopt;
  std::uint32_t number = 0;
  const char* end = text.data() + count;
  return std::from_chars(text.data(), end, number, 16).ptr == end ? std::optional(number)
                                                                  : std::nullopt;
}

std::string shortened(std::string_view text, std::size_t most) {
  const std::string_view shown = first_code_points(text, most);
  return std::string(shown).append(shown.size() < text.size() ? "..." : "");
}

std::string in_quotes(std::string_view text) {
  return formatted("\"{}\"", shortened(text, 60));
}

std::string printable_json(std::string json) {
  const auto is_plain = [](char c) { return is_ascii(c) && c != '\x7F'; };
  if (std::ranges::all_of(json, is_plain)) return json;
  std::string result;
  for (const std::string_view line : split(json, "\n")) result.append(printable(line)) += '\n';
  result.pop_back();
  return result;
}

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint next = code_point_at(text, at);
    if (next.value == CodePoint::invalid) {
      result += "\uFFFD";
    } else if (next.value == '\n') {
      result += "\\n";
    } else if (is_control(next.value) || reorders_text(next.value)) {
      result += formatted("\\u{:04x}", static_cast<std::uint32_t>(next.value));
    } else {
      result += text.substr(at, next.size);
    }
    at += next.size;
  }
  return result;
}

}  // namespace rulepack::compiler
