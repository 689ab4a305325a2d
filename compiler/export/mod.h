// Edits as a mod, in JSON.
#pragma once

#include "compiler/export/json.h"
#include "compiler/language/directives.h"
#include "compiler/model/source.h"
#include "compiler/plugin/game.h"

namespace rulepack::compiler {

struct ModStyle {
  Syntax syntax = Syntax::json;
  bool keeps_operations = false;  // Otherwise each list is written whole.
  bool with_positions = false;    // Otherwise an entry has its position only if that was written.
};

// An entry of that collection, with its mode stated in it unless the mode is unstated.
Json with_mode(Mode mode, const Type& collection, Json entry);

// Edits of the kinds remove_items and add_items, in that order, as {remove: ..., add: ...}.
Json operations_json(std::span<const Edit> edits,
                     const std::function<Json(const Value&)>& items_json);

// Adds the $was of each renamed entry to `rules`, which must have those entries.
void add_former_ids(Json& rules, const Type& root, std::span<const Rename> renames);

// The mod's edits are to `before`, whose former ids are `renames`. Edits whose paths begin alike
// must stand together. Defaults are left out, and a $mode is written only where the entry would
// mean something else without it. A copy with no value is written as its $from, which the edits
// after it then adjust.
Json mod_json(const Game& game, const Schema& schema, const Value& before, const Renames& renames,
              const Mod& mod, ModStyle style);

}  // namespace rulepack::compiler
