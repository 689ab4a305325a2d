// Versions of mods, and the ranges that other mods require of them.
#pragma once

#include <optional>
#include <string_view>

namespace rulepack::compiler {

// Accepts SemVer, and also "1.2" for 1.2.0 and a leading "v".
bool is_version(std::string_view text);

// Whether the version is in a range such as ">=1.1 <2", or nothing if the range is malformed. Every
// term must hold. A term is "*", or a version after one of = > >= < <= ^ ~ (= by default).
std::optional<bool> is_in_range(std::string_view version, std::string_view range);

}  // namespace rulepack::compiler
