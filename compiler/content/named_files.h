// Follows the paths in the finished rules to the files of the mods and of the game.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// The files for the pack, sorted by path. It reports each path that is faulty or leads nowhere, and
// each conflict. It reads only files of one path and size, to compare them.
std::vector<ModFile> files_to_pack(const Ruleset& baseline, std::span<const Mod> mods,
                                   const Value& rules, Report& report);

// The paths that could stand in the field, sorted.
std::set<std::string_view> paths_for(const Field& field, const Content& baseline,
                                     std::span<const Mod> mods);

}  // namespace rulepack::compiler
