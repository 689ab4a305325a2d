// Load order. Mods apply as given, but each waits for those that it requires or comes after.
#pragma once

#include <span>

#include "compiler/base/report.h"
#include "compiler/model/edit.h"

namespace rulepack::compiler {

struct OrderedMod {
  std::size_t mod;  // Its index among those given.
  bool lacks_requirement;
};

// Takes mods with their titles and relations, and fills in whom each follows.
std::vector<OrderedMod> load_order(std::span<Mod> mods, Report& report);

}  // namespace rulepack::compiler
