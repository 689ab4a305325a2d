// What every form of mod comes down to.
#pragma once

#include <string>
#include <vector>

#include "compiler/model/path.h"
#include "compiler/model/value.h"

namespace rulepack::compiler {

// Puts a value at a path. An absent value removes what is there. The value has the edit's place,
// and the place its mod.
struct Edit {
  Path path;
  Value value;
  // The value was worked out from the one before, so it overrules nobody.
  bool builds_on_old = false;
};

struct Title {
  std::string name;
  std::string author;
  std::string description;
};

struct Mod {
  Title title;
  std::vector<Edit> edits;  // No edit's path begins with another's.
  SourceFiles files;
  // It stands in for the baseline, so a mod that changes its values overrules nobody.
  bool is_foundation = false;
  bool is_whole = true;  // Otherwise one of its files could not be read.
  bool is_own_form = false;
};

}  // namespace rulepack::compiler
