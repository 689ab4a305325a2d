// What a unique may stand on, or stand in as a modifier.
#pragma once

#include <cstdint>
#include <string_view>

namespace rulepack::compiler::unciv {

// A set of targets, with a bit for each.
using Targets = std::uint64_t;

// A target that a later release of the game has added is all of them, so that it allows anything.
Targets target(std::string_view name);
// The target and those that it inherits from. A building takes what is for Global, for example.
Targets lineage_of(std::string_view name);
// The target and those that inherit from it.
Targets descendants_of(std::string_view name);
// Those that stand in < >.
Targets modifier_targets();

}  // namespace rulepack::compiler::unciv
