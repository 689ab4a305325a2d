// rulepack.yaml, which spares a team from repeating its game's options.
#pragma once

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/workspace/options.h"

namespace rulepack::compiler {

inline constexpr std::string_view project_file_name = "rulepack.yaml";

struct Project {
  std::string file = {};                  // Empty if there is none.
  Options defaults = {};                  // Its paths start at the working folder.
  std::vector<std::string> remarks = {};  // On the files of that name that were passed over.
};

// A setting as an option's value. A path starts at `folder`. The name of a built-in game, and the
// hash of a built-in baseline, stay as they are.
std::string value_of_setting(const Files& files, AsSetting kind, const std::string& text,
                             const std::string& folder);

// Reads the file in that very folder, if it has one that belongs to the user.
Project read_project(const Files& files, const std::string& folder, Report& report);
// Reads the nearest one in or above the folder. It passes over one that lies inside any of `mods`,
// since the author of a mod is not trusted to choose the game.
// With `needs_game`, no option names the game, and a file that would have named it gets a warning
// in place of a remark.
Project find_project(const Files& files, const std::string& folder,
                     std::span<const std::string> mods, bool needs_game, Report& report);

// Fills in the options that were not given. Allowed warnings add up.
void take_defaults(Options& options, const Options& defaults);

}  // namespace rulepack::compiler
