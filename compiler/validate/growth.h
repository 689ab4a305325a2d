// Holds a schema against one that was shipped.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// Reports, in that file's name, each change that would break old packs or saves. Tells whether
// there was none.
bool check_growth(const Ruleset& shipped, const Schema& now, std::string_view file, Report& report);

}  // namespace rulepack::compiler
