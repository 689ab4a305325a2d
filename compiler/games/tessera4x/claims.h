// Tests what blurbs claim against the numbers. data/tessera4x/claims.json lists the claims, and
// docs/games/tessera4x.md explains its form.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/value.h"

namespace rulepack::compiler::tessera4x {

struct Claim {
  Path blurb;
  std::string says;
  std::string section;  // With `id`, the entry that the claim is about.
  std::string id;
  std::string condition;
  // The ids in `section` that the condition's `other` stands for. "*" alone means all of them.
  std::vector<std::string> others = {};
};

const std::vector<Claim>& all_claims();

// Warns of each blurb with a claim that held in the baseline and no longer does, unless a mod wrote
// the blurb.
void warn_of_stale_claims(const Value& baseline, const Value& rules, Report& report);

}  // namespace rulepack::compiler::tessera4x
