// What yaml-cpp gets wrong or explains badly, found by looking at the text itself.
#pragma once

#include <optional>

#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler {

// The offset after the quoted scalar that starts at `start`, or npos if it never ends.
std::size_t end_of_quoted(std::string_view text, std::size_t start);

// The offset after the text from `start` on that gives this value, however it is wrapped.
std::size_t end_of_plain(std::string_view text, std::size_t start, std::string_view value);

// A quote that was left open runs on to the next one, and yaml-cpp takes the keys between as text.
std::optional<Failure> runaway_quote(const SourceFile& file, std::string_view text,
                                     std::size_t start);

// Throws at a no-break space in place of a space, and where brackets nest too deep, which costs
// yaml-cpp 240 bytes each before it notices. Gives the first quote that seems left open: the likely
// cause if the parse then fails.
std::optional<Failure> scan_ahead(const SourceFile& file, std::string_view text);

// yaml-cpp's complaint at that offset, in a modder's terms.
Failure explain_yaml_error(const SourceFile& file, std::string_view text, std::size_t at,
                           std::string_view complaint);

}  // namespace rulepack::compiler
