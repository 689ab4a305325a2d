// Load order. Mods apply in the order given, but never before a mod in their $requires, $after
// or $if, nor after one in their $before.
#pragma once

#include <span>

#include "compiler/base/report.h"
#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

struct OrderedMod {
  std::size_t mod;  // The index in the `mods` that load_order was given.
  bool lacks_requirement;
};

// Orders mods by their titles and relations, and fills in each one's `follows` and `skipped_parts`.
// The game and the mods inside its baseline meet requirements too.
std::vector<OrderedMod> load_order(std::span<Mod> mods, const Ruleset& baseline, Report& report);

}  // namespace rulepack::compiler
