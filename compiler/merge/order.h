// Load order. Mods apply in the order given, but never before a mod in their $requires or $after.
#pragma once

#include <span>

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

struct OrderedMod {
  std::size_t mod;  // The index in the `mods` that load_order was given.
  bool lacks_requirement;
};

// Orders mods by their titles and relations, and fills in each one's `follows`.
std::vector<OrderedMod> load_order(std::span<Mod> mods, Report& report);

}  // namespace rulepack::compiler
