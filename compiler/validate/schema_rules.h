// The attributes that can be checked only after the last mod: references, the sizes of collections,
// and positions.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

// `valid` is an earlier ruleset that passed these checks, or else absent. Entries that are
// unchanged since then are not checked again.
void check_schema_rules(const Value& rules, const Value& valid, const Removals& removals,
                        Report& report);

}  // namespace rulepack::compiler
