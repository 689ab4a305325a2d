// The text format of GNU gettext's translations.
#pragma once

#include "compiler/base/files.h"
#include "compiler/base/report.h"

namespace rulepack::compiler {

inline constexpr SizeLimit po_limit{64, "a gettext file"};

inline bool is_po_name(std::string_view path) {
  return extension_of(path) == ".po";
}

// Also for de.po.txt, which Notepad makes of that name.
inline bool looks_like_po(std::string_view path) {
  return is_po_name(extension_of(path) == ".txt" ? stem_of(path) : path);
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

struct PoFile {
  PoString header = {};
  // Those that translate something, so not any fuzzy, obsolete or empty one.
  std::vector<PoEntry> entries = {};
  std::size_t fuzzy_count = 0;
};

// After a syntax error, which is reported, the result is empty.
PoFile read_po(const SourceFile& file, Report& report);

// The text in quotes, on one line.
std::string po_quoted(std::string_view text);

// gettext ends a text at a zero byte, and keeps U+0004 to join a context to its msgid.
inline bool fits_in_po(std::string_view text) {
  return text.find_first_of(std::string_view("\0\4", 2)) == npos;
}

}  // namespace rulepack::compiler
