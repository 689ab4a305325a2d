// Works out the fields that have the attribute `derive`.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// The rules with every derived field brought up to date. `before` is the rules that the mod
// `origin` started from, and what the two share is not worked out again. For a baseline it is
// absent. A value that the mod or baseline wrote, and that the formula does not give, is reported.
Value with_derived_values(const Schema& schema, Value rules, const Value& before, Origin origin,
                          Arena& arena, Report& report);

}  // namespace rulepack::compiler
