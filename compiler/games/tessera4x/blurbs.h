// Writes a mod's numbers and names into the blurbs that it left alone, as the game does.
#pragma once

#include <span>

#include "compiler/base/report.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::tessera4x {

// Returns the last state, with each blurb updated for the changes made since it was written.
Value with_blurbs_following(std::span<const Value> states, Arena& arena);

// Warns where a mod's own blurb gives a number that differs from the field it describes.
void warn_of_wrong_numbers(const Value& baseline, const Value& rules, Report& report);

}  // namespace rulepack::compiler::tessera4x
