// Edits as a mod, in JSON.
#pragma once

#include "compiler/game/game.h"
#include "compiler/write/json.h"

namespace rulepack::compiler {

struct ModStyle {
  bool is_yaml = false;           // Where `all` and a key with a comma mean several entries.
  bool keeps_operations = false;  // Otherwise each list is written whole.
  bool with_positions = false;    // Otherwise an entry has its position only if that was written.
};

// The mod's edits are to `before`, and those with a common start must stand together. Defaults are
// left out, and a $mode is written only where the entry would mean something else without it.
// A copy with no value is written as its $from, which the edits after it then adjust.
Json mod_json(const Game& game, const Schema& schema, const Value& before, const Mod& mod,
              ModStyle style);

}  // namespace rulepack::compiler
