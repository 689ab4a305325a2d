// One mod's folder, as the game loads it before any merging.
#pragma once

#include <map>

#include "compiler/base/report.h"
#include "compiler/model/input.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {

struct Folder {
  std::string name;
  // The entries of each collection whose file exists, in the order written.
  std::map<std::string, std::vector<Entry>, std::less<>> sections;
  Value religions;
  Value global_uniques;  // Absent if there is no GlobalUniques.json.
  Value options;
  // The lists such as unitsToRemove, by key.
  std::map<std::string, Value, std::less<>> removals;
  bool is_base = false;
  Place base_flag;
  SourceFiles files;
  std::string source;       // A mod file of rulepack's in or below the folder, or "".
  bool is_complete = true;  // False if a file could not be parsed.

  bool has_rules() const {
    return religions || global_uniques ||
           !std::ranges::all_of(sections, [](const auto& each) { return each.second.empty(); });
  }
  std::span<const Entry> section(std::string_view collection) const {
    const auto found = sections.find(collection);
    return found == sections.end() ? std::span<const Entry>() : found->second;
  }
};

// The file that holds a field of the root, without ".json". It is "" for policyBranches and
// tileSets, which have no file of their own.
std::string file_stem(const Field& field);

bool is_mod_folder(const Input& input);

Folder read_folder(const Input& input, const Type& root, Origin origin, Arena& arena,
                   Report& report);

}  // namespace rulepack::compiler::unciv
