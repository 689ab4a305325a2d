// Keeps the renames of a ruleset consistent, and carries an older ruleset across them.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/diff.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

// Adds the renames that a baseline or mod states, which gave those rules. It reports a former id
// that is a present id too, or that two entries claim.
void record_renames(std::vector<Rename> stated, const Value& rules, Renames& renames,
                    Report& report);

// The renames with the names that a later schema has for their collections.
Renames with_collections_renamed(const Renames& renames, const Schema& later);

// The rules of `old`, with the ids that their entries have in `now`, in references too. Either of
// the two may be the one that knows of a rename.
Value with_later_ids(const Ruleset& old, const Ruleset& now, Arena& arena);

// As `diff`, but a renamed entry or field is one change, and is compared with what it was.
std::vector<Change> compare_across_renames(const Ruleset& before, const Ruleset& after,
                                           Arena& arena);

}  // namespace rulepack::compiler
