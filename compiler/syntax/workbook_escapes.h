// XML cannot hold every character, so a workbook writes _x000D_ for some.
#pragma once

#include <string>
#include <string_view>

namespace rulepack::compiler {

std::string with_cell_escapes(std::string_view text);
std::string without_cell_escapes(std::string_view text);

}  // namespace rulepack::compiler
