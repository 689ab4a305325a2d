// Applies the fixes of diagnostics to a file's text, and shows the result as a unified diff.
#pragma once

#include <rulepack/compiler.h>

namespace rulepack::compiler {

// Each line has its LF, unless the text ends without one.
std::vector<std::string_view> lines_with_ends(std::string_view text);

// Whether the edit leaves every line break where it is. The two functions below need that.
bool stays_on_its_line(const TextEdit& edit);

// The text is UTF-8, and keeps its BOM and line ends. Of edits that overlap, only the first is
// made.
std::string with_edits(std::string_view text, std::vector<TextEdit> edits);

// For `patch -p0`. It is safe for a terminal, so a line with a control character does not apply.
std::string unified_diff(std::string_view file, std::string_view before, std::string_view after);

}  // namespace rulepack::compiler
