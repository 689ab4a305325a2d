#include "compiler/games/unciv/targets.h"

#include <algorithm>
#include <array>

namespace rulepack::compiler::unciv {
namespace {

struct Target {
  std::string_view name;
  std::string_view parent = {};
};

constexpr std::array<Target, 33> all_targets{{
    {"Triggerable"},
    {"UnitTriggerable", "Triggerable"},
    {"Global", "Triggerable"},
    {"Nation", "Global"},
    {"Personality"},
    {"Era", "Global"},
    {"Tech", "Global"},
    {"Policy", "Global"},
    {"FounderBelief", "Global"},
    {"FollowerBelief", "Triggerable"},
    {"Building", "Global"},
    {"Wonder", "Building"},
    {"UnitAction", "UnitTriggerable"},
    {"Unit", "UnitAction"},
    {"UnitType", "Unit"},
    {"Promotion", "Unit"},
    {"Terrain"},
    {"Improvement", "Triggerable"},
    {"Resource", "Global"},
    {"Ruins", "UnitTriggerable"},
    {"GlobalUniques", "Global"},
    {"Speed", "GlobalUniques"},
    {"Difficulty", "GlobalUniques"},
    {"Tutorial"},
    {"CityState", "Global"},
    {"ModOptions"},
    {"Event"},
    {"EventChoice", "UnitTriggerable"},
    {"Conditional"},
    {"TriggerCondition"},
    {"UnitTriggerCondition"},
    {"UnitActionModifier"},
    {"MetaModifier"},
}};

}  // namespace

Targets target(std::string_view name) {
  const auto index = std::ranges::find(all_targets, name, &Target::name) - all_targets.begin();
  return index == std::ssize(all_targets) ? ~Targets{0} : Targets{1} << index;
}

Targets lineage_of(std::string_view name) {
  for (const Target& each : all_targets) {
    if (each.name == name && !each.parent.empty()) return target(name) | lineage_of(each.parent);
  }
  return target(name);
}

Targets descendants_of(std::string_view name) {
  Targets found = target(name);
  for (const Target& each : all_targets) {
    if (each.parent == name) found |= descendants_of(each.name);
  }
  return found;
}

Targets modifier_targets() {
  static const Targets found = target("Conditional") | target("TriggerCondition") |
                               target("UnitTriggerCondition") | target("UnitActionModifier") |
                               target("MetaModifier");
  return found;
}

}  // namespace rulepack::compiler::unciv
