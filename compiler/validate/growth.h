// Checks that a schema is compatible with one that was shipped.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// Reports against `file` each change that would break old packs or saves. Returns true if none.
// It also warns of each change that would give the shipped rules another gameplay hash.
bool check_growth(const Ruleset& shipped, const Schema& now, std::string_view file, Report& report);

}  // namespace rulepack::compiler
