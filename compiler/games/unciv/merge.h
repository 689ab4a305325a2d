// Merges a folder as the game does: whole entries by name, with its exceptions for each section.
#pragma once

#include <functional>

#include "compiler/games/unciv/folder.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler::unciv {

std::vector<Edit> extension_edits(const Value& before, const Folder& folder, Arena& arena,
                                  Report& report);

// For each list such as unitsToRemove, a sentence on its items that are not the name of an entry.
// Beside other mods, such a filter or name may remove more than it does from these rules.
std::vector<std::string> removals_beyond(const Value& before, const Folder& folder);

// Whether a base ruleset that lacks this section inherits the baseline's.
bool may_fall_back(std::string_view section);

// What a base ruleset starts from. Of the baseline it inherits only the tilesets, and the sections
// that fall back unless it has its own.
Value start_of_base(const Value& baseline, const std::function<bool(const Field&)>& has_own,
                    Arena& arena);
Value start_of_base(const Value& baseline, const Folder& folder, Arena& arena);

// Gives each building without a cost the default cost of its latest required tech's column.
Value with_building_costs(const Value& rules, Arena& arena);

}  // namespace rulepack::compiler::unciv
