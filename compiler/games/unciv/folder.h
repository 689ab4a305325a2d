// One mod's folder, as the game loads it before any merging.
#pragma once

#include <map>

#include "compiler/base/report.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {

struct Folder {
  std::string name;
  // By collection, in the order written, for each file that is there.
  std::map<std::string, std::vector<Entry>, std::less<>> sections;
  Value religions;
  Value global_uniques;  // Absent if the file is.
  Value options;
  // The lists such as unitsToRemove, by key.
  std::map<std::string, Value, std::less<>> removals;
  bool is_base = false;
  Place base_flag;
  SourceFiles files;
  bool is_whole = true;  // Otherwise a file could not be parsed.

  std::span<const Entry> section(std::string_view collection) const {
    const auto found = sections.find(collection);
    return found == sections.end() ? std::span<const Entry>() : found->second;
  }
};

bool is_mod_folder(const std::string& path);

// `mod` is as for SourceFile.
Folder read_folder(const std::string& path, const Type& root, int mod, Report& report);

}  // namespace rulepack::compiler::unciv
