// Finds every list of uniques in a ruleset, with the target (see targets.h) of the list's owner.
#pragma once

#include <optional>

#include "compiler/base/path.h"
#include "compiler/model/lookup.h"

namespace rulepack::compiler::unciv {

struct Holder {
  std::string_view section;
  std::string_view name;  // Empty for a section that is one table.
  const Value* entry;
  std::string_view field;
  const Value* list;
  std::string_view target;                 // Empty if the game allows any target here.
  std::optional<std::size_t> choice = {};  // The index of an event's choice, if it holds the list.

  Path path_of(const Value& unique) const;
};

// The target of the uniques in that field, or nothing if the field is not a list of uniques.
// `entry` may be absent.
std::optional<std::string_view> target_of(std::string_view section, const Value& entry,
                                          std::string_view field);

// Lists that are empty are left out.
std::vector<Holder> holders_in(const Value& rules);

}  // namespace rulepack::compiler::unciv
