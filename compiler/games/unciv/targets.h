// A unique's targets say where it is allowed: on a building, on a unit, as a modifier, and so on.
#pragma once

#include <cstdint>
#include <string_view>

namespace rulepack::compiler::unciv {

// A set of targets, with a bit for each.
using Targets = std::uint64_t;

// An unknown name, perhaps from a later release of the game, gives the set of all targets.
Targets target(std::string_view name);
// The target and its ancestors. For example, a Building also accepts uniques for Global.
Targets lineage_of(std::string_view name);
// The target and every target that inherits from it.
Targets descendants_of(std::string_view name);
// The targets of modifiers, which are written in < >.
Targets modifier_targets();

}  // namespace rulepack::compiler::unciv
