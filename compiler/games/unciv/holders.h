// Every list of uniques in a ruleset, with the target that the game gives its holder.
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
  std::string_view target;                 // Empty where the game takes any.
  std::optional<std::size_t> choice = {};  // The index of an event's choice, if it holds the list.

  Path path_of(const Value& unique) const;
};

// The target of a list of uniques in that entry, which may be absent. Nothing if it is no such
// list.
std::optional<std::string_view> target_of(std::string_view section, const Value& entry,
                                          std::string_view field);

// Lists that are empty are left out.
std::vector<Holder> holders_in(const Value& rules);

}  // namespace rulepack::compiler::unciv
