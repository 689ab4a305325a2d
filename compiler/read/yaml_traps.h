// What yaml-cpp gets wrong or explains badly, found by looking at the text itself.
#pragma once

#include <optional>

#include "compiler/read/tree_builder.h"

namespace rulepack::compiler {

// The offset after the quoted scalar that starts at `start`, or npos if it never ends.
std::size_t end_of_quoted(std::string_view text, std::size_t start);

// A quote that was left open runs on to the next one, and yaml-cpp takes the keys between as text.
std::optional<SyntaxFault> runaway_quote(const SourceFile& file, std::string_view text,
                                         std::size_t start);

// Throws at a no-break space in place of a space, and where brackets nest too deep, which costs
// yaml-cpp 240 bytes each before it notices. Gives the first quote that seems left open: the likely
// cause if the parse then fails.
std::optional<SyntaxFault> scan_ahead(const SourceFile& file, std::string_view text);

// yaml-cpp's complaint at that offset, in a modder's terms.
SyntaxFault explain_yaml_error(const SourceFile& file, std::string_view text, std::size_t at,
                               std::string_view complaint);

}  // namespace rulepack::compiler
