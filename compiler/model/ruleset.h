// Rules, together with all that keeps their values alive.
#pragma once

#include <memory>

#include "compiler/base/path.h"
#include "compiler/model/content.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

// Metadata about earlier versions and mods, which a pack stores outside both hashes.
struct Lineage {
  std::string game_version = {};
  Renames renames = {};
  std::vector<Title> baseline_mods = {};  // Those inside a pack that serves as the baseline.
};

struct Ruleset {
  std::shared_ptr<const Schema> schema;
  Value rules;
  std::shared_ptr<const Arena> arena;
  Lineage lineage = {};
  Content content = {};
  SourceFiles files = {};
  std::string name = {};  // The name by which mods refer to it, if the game's format has one.
  PartPaths part_paths = {};
};

// The renames that lead to an entry of those rules.
inline std::vector<Rename> renames_into(const Value& rules, const Renames& renames) {
  std::vector<Rename> all = renames.all();
  std::erase_if(all,
                [&](const Rename& each) { return !rules.find(each.collection).find(each.to); });
  return all;
}

// An arena for values that are made from those of `base`.
inline std::shared_ptr<Arena> arena_on(const Ruleset& base) {
  auto arena = std::make_shared<Arena>();
  arena->retain(std::make_shared<const Ruleset>(base));
  return arena;
}

}  // namespace rulepack::compiler
