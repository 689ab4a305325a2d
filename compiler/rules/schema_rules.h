// The attributes that can be checked only after the last mod: references, the sizes of collections,
// and positions.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

// `sound` is rules of the same schema that have passed, or absent. What they vouch for is skipped.
void check_schema_rules(const Value& rules, const Value& sound, const Removals& removals,
                        Report& report);

}  // namespace rulepack::compiler
