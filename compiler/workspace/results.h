// What the workspace's operations give: plain data, which results_json.h writes for every front.
#pragma once

#include <variant>

#include "compiler/export/comparison.h"
#include "compiler/workspace/baseline.h"

namespace rulepack::compiler {

// What is known of a ruleset. A bare stamp tells less than a pack.
struct Summary {
  Stamp stamp;
  std::optional<Hash> baseline = {};
  std::optional<std::size_t> size = {};  // Of its pack.
  std::vector<Title> mods = {};
  Lineage lineage = {};
  std::optional<Inventory> inventory = {};  // Only a pack tells it.

  std::string caveat = {};           // As the baseline's, for rules that were just checked.
  InputKind input = InputKind::mod;  // What the ruleset came from.
  bool has_listed_mods = false;      // `mods` are those that the save itself names.

  // If so, its titles are those of the first mods that gave the ruleset.
  bool is_from_store() const {
    return !has_listed_mods && (input == InputKind::save || input == InputKind::hash);
  }
};

Summary summary_of(const Pack& pack);

// A pack that was read, and is undamaged.
struct Verified {
  std::string file;
  Hash ruleset;
};

struct Explanation {
  struct Step {
    std::optional<std::string> mod;  // Nothing for the baseline.
    Value value;
    ListChange items = {};    // For a list: what the mod added and removed.
    std::string parent = {};  // The entry that the mod copied, if the value lies in that copy.
  };

  std::string path;
  std::vector<Step> history;           // The baseline comes first.
  std::shared_ptr<const Arena> arena;  // That of the values.
  // For an item of a list: the mod that put it there, wherever it then stood.
  std::optional<std::string> added_by = {};
};

// Saves, grouped by the rules that they were made under.
struct SaveGroups {
  struct Group {
    Stamp stamp;
    std::vector<std::string> files = {};
    // As the first save with a list names them, or else as first stored.
    std::vector<Title> mods = {};
    bool has_listed_mods = false;
    bool is_reproducible = false;
    std::optional<Match> match = {};
  };

  std::vector<Group> rulesets;  // Sorted by hash.
  std::vector<std::string> unstamped;
};

struct BatchPack {
  std::string file;  // Its name in the output folder.
  std::size_t size;  // 0 if nobody asked for the pack or its size.
  Title title;
  Hash ruleset;
  Hash gameplay;
  Hash baseline;
};

struct Batch {
  SharedBaseline baseline;
  std::vector<BatchPack> packs = {};     // Of the mods that passed, sorted by file.
  std::vector<std::string> failed = {};  // The files that the others would have given.
};

// What `init` made of some data.
struct NewProject {
  Summary summary;                                          // Of the data's pack.
  FilesInMemory files;                                      // The schema and rulepack.yaml.
  std::vector<std::pair<std::string, std::string>> fields;  // Of the root, with what each holds.
  std::vector<std::string> advice;
};

// A mod in a game's own format. All paths are within its folder.
struct NativeMod {
  FilesInMemory rules;
  std::vector<ModFile> assets = {};  // From the folders of the mods that it was made of.
  // The files of rules that the output folder has already, which the game would read with these.
  std::vector<std::string> old_rules = {};
  std::string caveat = {};
};

// The text to put beside a stamp.
struct ModList {
  std::string text;
};

// What the safe fixes make of some mods.
struct Fixes {
  // Only those that change. Each keeps its encoding and its line breaks.
  FilesInMemory files;
  std::string diff;
};

struct OperationResult {
  std::variant<std::monostate, Summary, Explanation, Comparison, SaveGroups, std::vector<Verified>,
               NativeMod, NewProject, ModList, std::vector<ModFile>>
      data = {};
  // What the operation made, for a front to write or return.
  std::optional<Pack> pack = {};
  std::optional<std::string> document = {};
};

}  // namespace rulepack::compiler
