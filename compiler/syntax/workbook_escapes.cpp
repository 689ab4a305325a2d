#include "compiler/syntax/workbook_escapes.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

// The UTF-16 unit of an escape such as _x000D_ at the start of the text.
std::optional<std::uint32_t> escaped_unit(std::string_view text) {
  const bool is_escape = text.size() >= 7 && text.starts_with("_x") && text[6] == '_';
  return is_escape ? hex_digits(text.substr(2), 4) : std::nullopt;
}

bool fits_xml(char32_t c) {
  return (c >= ' ' || c == '\n' || c == '\t') && c != 0xFFFE && c != 0xFFFF;
}

// Whether a reader would take the start of the text for an escape. The escape of a later character
// could supply the closing underscore.
bool looks_escaped(std::string_view text) {
  return text.size() > 6 && text.starts_with("_x") && hex_digits(text.substr(2), 4) &&
         (text[6] == '_' || !fits_xml(code_point_at(text, 6).value));
}

}  // namespace

std::string with_cell_escapes(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).size) {
    const auto [c, size] = code_point_at(text, at);
    escaped += fits_xml(c) && !looks_escaped(text.substr(at))
                   ? std::string(text.substr(at, size))
                   : formatted("_x{:04X}_", static_cast<unsigned>(c));
  }
  return escaped;
}

std::string without_cell_escapes(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto unit = escaped_unit(text);
    const auto pair =
        unit ? joined_surrogates(*unit, escaped_unit(text.substr(7)).value_or(0)) : std::nullopt;
    if (pair || (unit && !is_surrogate(*unit))) {
      append_utf8(plain, pair ? *pair : *unit);
      text.remove_prefix(pair ? 14 : 7);
    } else {
      plain += take_prefix(text, 1);
    }
  }
  return plain;
}

}  // namespace rulepack::compiler
