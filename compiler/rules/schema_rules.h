// The attributes that can be checked only after the last mod: references, the sizes of collections,
// and positions.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

void check_schema_rules(const Value& rules, const Removals& removals, Report& report);

}  // namespace rulepack::compiler
