// Rules, together with the schema and the source files that their values point into.
#pragma once

#include <memory>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct Ruleset {
  std::shared_ptr<const Schema> schema;
  Value rules;
  SourceFiles files = {};
  std::string name = {};  // The name by which mods refer to it, if the game's format has one.
};

}  // namespace rulepack::compiler
