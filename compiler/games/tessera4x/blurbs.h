// Writes a mod's numbers and names into the blurbs that it left alone, as the game does.
#pragma once

#include <span>

#include "compiler/base/report.h"
#include "compiler/model/value.h"

namespace rulepack::compiler::tessera4x {

// The last of the states, with each blurb brought from the state in which it was written to this.
Value with_blurbs_following(std::span<const Value> states);

// Warns where a blurb that a mod wrote gives another number than the field that it speaks of.
void warn_of_wrong_numbers(const Value& baseline, const Value& rules, Report& report);

}  // namespace rulepack::compiler::tessera4x
