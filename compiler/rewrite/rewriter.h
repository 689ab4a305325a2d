// Splices values into the text of a mod, and leaves the rest of the text as it is. An alias or a
// key such as `all` may make the result mean something else, so use this only through
// proved_edit.h.
#pragma once

#include "compiler/base/path.h"
#include "compiler/export/json.h"
#include "compiler/language/position.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

struct Assignment {
  Path path;  // It leads into the rules, or is a key of the title such as "name".
  // With no value, the key that names the path is removed.
  std::optional<Json> value;
  // For a list: its items as they are now, so that only those which change are written again.
  Json old_items = {};
  // For a list that the mod edits: the same change as {add: ..., remove: ...}, if there is one.
  Json operations = {};
};

// `root` is the top of the mod, with the rules that the mod starts from: the `baseline`, as any
// earlier mods have changed it.
std::string rewritten(const Source& mod, const Position& root, const Value& baseline,
                      std::span<const Assignment> assignments);

}  // namespace rulepack::compiler
