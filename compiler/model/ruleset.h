// Rules together with all that they point into.
#pragma once

#include <memory>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct Ruleset {
  std::shared_ptr<const Schema> schema;
  Value rules;
  SourceFiles files = {};
  std::string name = {};  // What the game's mods call it, if its format tells.
};

}  // namespace rulepack::compiler
