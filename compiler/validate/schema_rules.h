// The attributes that can be checked only after the last mod: references, the sizes of collections,
// and positions.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

// This counts the references that the mods wrote. If they wrote none, it counts the baseline's.
struct ReferenceCount {
  std::size_t all = 0;
  std::size_t broken = 0;  // Those that name an entry which was never there.
};

// Once an entry is removed, even an unchanged entry may have a broken reference.
bool has_lost_entries(const Value& before, const Value& after);

// `valid` is absent, or an earlier ruleset that passed these checks and has lost no entries since.
// The entries that the two share are not checked again.
ReferenceCount check_schema_rules(const Value& rules, const Value& valid, const Removals& removals,
                                  const Renames& renames, Report& report);

}  // namespace rulepack::compiler
