// The list of mods beside a stamp, for the runtime and the compiler. Not installed.
//
//   list = "rulepack-mods1:" ruleset ":" base64url({ id TAB version TAB name LF }) "."
#pragma once

#include <rulepack/rulepack.h>

namespace rulepack::detail {

inline constexpr std::string_view mod_list_marker = "rulepack-mods1:";
// A longer list counts as damaged. The limit bounds the memory that a stranger's save can take.
inline constexpr std::size_t longest_mod_list = std::size_t{1} << 20;

std::string format_mod_list(const Hash& ruleset, const std::vector<ListedMod>& mods);

// The first whole list for that ruleset, anywhere in the save.
Result<std::vector<ListedMod>> find_mod_list_for(const Hash& ruleset, std::string_view save);

}  // namespace rulepack::detail
