// Rules, together with all that keeps their values alive.
#pragma once

#include <memory>

#include "compiler/base/path.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct Ruleset {
  std::shared_ptr<const Schema> schema;
  Value rules;
  std::shared_ptr<const Arena> arena;
  SourceFiles files = {};
  std::string name = {};  // The name by which mods refer to it, if the game's format has one.
  PartPaths part_paths = {};
};

// An arena for values that are made from those of `base`.
inline std::shared_ptr<Arena> arena_on(const Ruleset& base) {
  auto arena = std::make_shared<Arena>();
  arena->retain(std::make_shared<const Ruleset>(base));
  return arena;
}

}  // namespace rulepack::compiler
