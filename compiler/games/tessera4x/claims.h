// Tests what blurbs claim against the numbers. data/tessera4x/claims.json lists the claims, and
// docs/games/tessera4x.md explains its form.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/value.h"

namespace rulepack::compiler::tessera4x {

// Warns of each blurb with a claim that held in the baseline and no longer does, unless a mod wrote
// it.
void warn_of_stale_claims(const Value& baseline, const Value& rules, Report& report);

// The claims with a named comparison that fails in these rules. In the baseline, any is a mistake
// in the list: it could never warn.
std::vector<std::string> untrue_claims(const Value& rules);

}  // namespace rulepack::compiler::tessera4x
