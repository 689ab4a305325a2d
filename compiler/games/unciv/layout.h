// Which files a mod's folder holds, and where an installed game keeps its own rulesets.
#pragma once

#include "compiler/plugin/game.h"

namespace rulepack::compiler::unciv {

const Installation& installation();

// These implement the functions of Format that have the same names.
std::optional<Path> part_in(std::string_view file, const Type& root);
std::vector<std::string> rule_files_in(const Input& folder, const Type& root);
bool is_asset(const Input& folder, std::string_view path);
std::optional<std::string> joined_asset(std::string_view path, const std::string& earlier,
                                        const std::string& later);
std::string why_download_would_fail(const Input& folder, std::span<const std::string> added);

}  // namespace rulepack::compiler::unciv
