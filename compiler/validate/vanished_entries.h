// Finds the ids that an update of the game has dropped without a rename.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// Warns of each id, present or former, by which `shipped` reached an entry and `now` does not. Both
// have the same types, and `shipped` has been carried across the renames. The warning is against
// `file`, unless there is a new entry to point at.
void warn_of_vanished_entries(const Ruleset& shipped, const Ruleset& now, std::string_view file,
                              Report& report);

}  // namespace rulepack::compiler
