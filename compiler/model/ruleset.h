// Rules together with all that they point into.
#pragma once

#include <memory>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct Ruleset {
  std::shared_ptr<const Schema> schema;
  Value rules;
  SourceFiles files = {};
};

}  // namespace rulepack::compiler
