// rulepack.yaml, which spares a team from repeating its game's options.
#pragma once

#include <span>

#include "compiler/base/files.h"
#include "compiler/base/report.h"

namespace rulepack::compiler {

inline constexpr std::string_view project_file_name = "rulepack.yaml";

// Paths are from the working folder. Whatever the file does not say is empty.
struct Project {
  std::string file = {};
  std::string game = {};
  std::string baseline = {};
  std::string uniques = {};
  std::vector<std::string> include = {};
  std::vector<std::string> allow = {};
};

// From the nearest such file in or above the folder. One that a stranger may have written is passed
// over: it lies inside one of `mods`, or belongs to another user.
Project find_project(const Files& files, const std::string& folder,
                     std::span<const std::string> mods, Report& report);

}  // namespace rulepack::compiler
