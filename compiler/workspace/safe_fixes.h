// Applies the fixes that keep a mod's meaning, and proves that they do. They are made in a copy,
// which is compiled. A fix is left out unless each mod still gives the same rules, with no new
// error and with every comment.
#pragma once

#include "compiler/workspace/options.h"
#include "compiler/workspace/results.h"

namespace rulepack::compiler {

// Each stack is a list of mods. The options have the baseline loaded. If `only_file` is given, no
// other file changes.
Fixes safe_fixes(const Files& files, const Options& options,
                 std::span<const std::vector<std::string>> stacks, std::string_view only_file = {});

}  // namespace rulepack::compiler
