// Tests what blurbs claim against the numbers.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::tessera4x {

struct Claim {
  std::string_view section;  // With `id`, the entry whose blurb makes the claim.
  std::string_view id;
  std::string_view says;
  std::string_view condition;  // In the language of `check`, where `other` is a second entry.
  // The ids that `other` stands for in turn, with spaces between them, or * for the whole section.
  std::string_view others = {};
  // The entry that the condition is about, if that is another.
  std::string_view subject_section = section;
  std::string_view subject = id;
};

std::span<const Claim> all_claims();

// Warns of each blurb with a claim that held in the baseline and no longer does, unless a mod wrote
// the blurb.
void warn_of_stale_claims(const Value& baseline, const Value& rules, Report& report);

}  // namespace rulepack::compiler::tessera4x
