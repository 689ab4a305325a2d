// Evaluates the `check` attributes of a schema.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/path.h"

namespace rulepack::compiler {

// Reports each check that the table fails. If it is an entry, `at` ends in its id.
void run_checks(const Value& rules, const Value& table, const Trail& at, Report& report);

}  // namespace rulepack::compiler
