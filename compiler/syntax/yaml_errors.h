// Puts yaml-cpp's complaints in a modder's terms, by looking at the lines around them.
#pragma once

#include "compiler/base/report.h"

namespace rulepack::compiler {

Failure explain_yaml_error(const SourceFile& file, std::string_view text, std::size_t at,
                           std::string_view complaint);

// The start and end of the line that holds `at`, and the indentation of the line at `start`.
std::size_t line_start(std::string_view text, std::size_t at);
std::size_t line_end(std::string_view text, std::size_t at);
std::size_t indent_at(std::string_view text, std::size_t start);

// The offset of the colon if the line from `start` is like "cost:9", or else npos.
std::size_t tight_colon(std::string_view text, std::size_t start);
bool looks_like_key_or_item(std::string_view line);

}  // namespace rulepack::compiler
