// Reads the game's published mod brief as a baseline, so that a balance patch needs no new
// rulepack.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler::tessera4x {

// Fills in the rules and files of a ruleset that has its schema.
void read_brief(const SharedFile& file, Ruleset& ruleset, Arena& arena, Report& report);

}  // namespace rulepack::compiler::tessera4x
