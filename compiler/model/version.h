// Versions of mods, and the ranges that other mods require of them.
#pragma once

#include <optional>
#include <string_view>

namespace rulepack::compiler {

// As in SemVer, but that "1.2" will do for 1.2.0, and a "v" may come first.
bool is_version(std::string_view text);

// Whether the version is in a range such as ">=1.1 <2", or nothing if that is no range. Each term
// must hold. A term is "*", or a version after one of = > >= < <= ^ ~, of which = may be left out.
std::optional<bool> is_in_range(std::string_view version, std::string_view range);

}  // namespace rulepack::compiler
