// A mod after binding, whatever its format: a header and a list of edits.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/base/file_paths.h"
#include "compiler/model/content.h"
#include "compiler/model/lookup.h"
#include "compiler/model/renames.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// The comment on each kind says what the edit's value holds.
enum class EditKind : std::uint8_t {
  set,           // The new value.
  adjust,        // The new value, which was worked out from the old one, as for "+= 2".
  copy,          // A new entry, which began as a copy of the entry `parent`.
  erase,         // Nothing, or the default that the field returns to. A mod writes this as null.
  add_items,     // A list of items to append.
  remove_items,  // A list of items. Every item that equals one of them is removed.
};

// An edit has no place or origin of its own. Its value carries both.
struct Edit {
  Path path;
  Value value;
  EditKind kind = EditKind::set;
  std::string parent = {};
  // The mod says that the entry is new or replaced, so it means to start from nothing.
  bool starts_afresh = false;

  bool changes_items() const {
    return kind == EditKind::add_items || kind == EditKind::remove_items;
  }
  // Such an edit keeps what earlier mods did, so it overrules nobody.
  bool builds_on_old() const { return kind == EditKind::adjust || changes_items(); }
};

struct Title {
  std::string name;
  std::string author;
  std::string description;
  std::string id = {};  // This and the version are empty unless the mod wrote them.
  std::string version = {};
};

// A reference to a mod by its id.
struct ModName {
  std::string id;
  Place place;
  std::string versions = {};  // A range, or "" for any.
};

// The $if of an included file. Parts go by their normal_path.
struct PartCondition {
  std::string part;
  std::vector<ModName> mods;
};

// For each file of a mod that includes others: those files.
using Inclusions = std::map<std::string, std::vector<std::string>>;

// A mod's own id, and the mods that its $requires, $after, $before, $conflicts and $if name.
struct Relations {
  ModName self = {};  // Without $id, the id is the file's name and has no place.
  // Without $id, a zip such as lib-1.2.zip also answers to the name of the one folder in it.
  std::string alias = {};
  std::vector<ModName> required = {};
  std::vector<ModName> after = {};
  std::vector<ModName> before = {};
  std::vector<ModName> conflicts = {};
  std::vector<PartCondition> conditions = {};
  Inclusions inclusions = {};  // Empty unless there are conditions.
};

// The files that seem to belong to a mod or baseline but are not used, each with advice.
using UnreadFiles = std::map<std::string, std::string>;

struct Mod {
  Title title = {};
  // Edits with the same path apply in order. No path leads inside another edit's path.
  std::vector<Edit> edits = {};
  SourceFiles files = {};
  std::vector<Rename> renames = {};  // As its entries' $was state them.
  Relations relations = {};
  std::vector<std::string> allowed = {};  // The codes of the warnings that it silences.
  std::vector<Origin> follows = {};       // The mods that it requires or comes after.
  // The mods without which a file is not read, each with that file or with "" for all of the mod.
  std::set<std::pair<Origin, std::string>> needs = {};
  // The parts that an $if leaves out, each with what it waits for, or "" if that $if is in a part
  // that includes it.
  std::map<std::string, std::string> skipped_parts = {};

  // The files that it lists under $files, and those in its folder that a `file` field could name.
  // Sorted by path.
  std::vector<ModFile> offered_files = {};
  // The links and the unreadable folders in its folder, each with why it cannot be used.
  std::map<std::string, std::string> unusable_paths = {};
  bool has_folder = false;  // Otherwise it is a single file, and brings no others.
  std::vector<SharedCatalogue> catalogues = {};
  UnreadFiles unread = {};

  std::map<Path, Place> templates = {};  // Where each is defined. Rulesets omit templates.
  PartPaths part_paths = {};
  // The mod replaces the baseline, so later mods change its values without a conflict.
  bool is_foundation = false;
  Value start = {};         // For a foundation: the rules that its edits apply to.
  bool is_complete = true;  // False if a part of the mod could not be read.
  bool is_native = false;   // The mod was in its game's own format, not rulepack's.
  // For a native mod: the mod file of rulepack's in its folder, from which it was likely converted.
  std::string converted_from = {};
  // For a native mod: what it says that its rules do not show, so that a conversion would lose it.
  std::vector<std::string> beyond_rules = {};

  const Value& start_or(const Value& earlier_rules) const { return start ? start : earlier_rules; }

  bool is_sure_of(Origin other, const SourceFile& file) const {
    return other == from_baseline || needs.contains({other, ""}) ||
           needs.contains({other, normal_path(file.name())});
  }
  bool skips(const SourceFile& part) const {
    return !skipped_parts.empty() && skipped_parts.contains(normal_path(part.name()));
  }
};

inline bool has_foundation(std::span<const Mod> mods) {
  return !mods.empty() && mods.front().is_foundation;
}

// For each removed entry: where it was removed, and by which mod.
using Removals = std::map<Path, Provenance>;

}  // namespace rulepack::compiler
