// The text format of GNU gettext's translations.
#pragma once

#include "compiler/base/files.h"
#include "compiler/base/report.h"

namespace rulepack::compiler {

inline constexpr SizeLimit po_limit{64, "a gettext file"};

inline bool is_po_name(std::string_view path) {
  return extension_of(path) == ".po";
}

// One or more adjacent strings, joined and with their escapes read. The place includes the quotes.
struct PoString {
  std::string text = {};
  Place place = {};
};

struct PoEntry {
  PoString context;  // msgctxt, or "".
  PoString source;   // msgid
  PoString text;     // msgstr, or msgstr[0] if there are plural forms.
};

// The entries that translate something, so not the header, nor any fuzzy, obsolete or empty one.
// After a syntax error, which is reported, it gives none.
std::vector<PoEntry> read_po(const SourceFile& file, Report& report);

// The text in quotes, on one line.
std::string po_quoted(std::string_view text);

// gettext ends a text at a zero byte, and keeps U+0004 to join a context to its msgid.
inline bool fits_in_po(std::string_view text) {
  return text.find_first_of(std::string_view("\0\4", 2)) == npos;
}

}  // namespace rulepack::compiler
