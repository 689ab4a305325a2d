#include "compiler/games/unciv/holders.h"

#include <array>

#include "compiler/base/text.h"

namespace rulepack::compiler::unciv {
namespace {

struct ListOfUniques {
  std::string_view section;
  std::string_view target;
  std::string_view field = "uniques";
};

constexpr std::array<ListOfUniques, 25> lists_of_uniques{{
    {"terrains", "Terrain"},
    {"tileImprovements", "Improvement"},
    {"tileResources", "Resource"},
    {"ruins", "Ruins"},
    {"techs", "Tech"},
    {"policyBranches", "Policy"},
    {"policies", "Policy"},
    {"buildings", "Building"},
    {"units", "Unit"},
    {"unitTypes", "UnitType"},
    {"unitPromotions", "Promotion"},
    {"unitNameGroups", "EventChoice"},
    {"nations", "Nation"},
    {"personalities", "Personality"},
    {"cityStateTypes", "", "friendBonusUniques"},
    {"cityStateTypes", "", "allyBonusUniques"},
    {"beliefs", "FollowerBelief"},
    {"eras", "Era"},
    {"difficulties", "Difficulty"},
    {"speeds", "Speed"},
    {"events", "Event"},
    {"tutorials", "Tutorial"},
    {"globalUniques", "GlobalUniques"},
    {"globalUniques", "Unit", "unitUniques"},
    {"modOptions", "ModOptions"},
}};

std::string_view target_in(const ListOfUniques& list, const Value& entry) {
  if (list.section == "buildings" &&
      (entry["isWonder"].is_true() || entry["isNationalWonder"].is_true()))
    return "Wonder";
  if (list.section == "beliefs" && is_one_of(entry["type"].text(), {"Founder", "Enhancer"}))
    return "FounderBelief";
  return list.target;
}

}  // namespace

Path Holder::path_of(const Value& unique) const {
  Path path{section};
  if (!name.empty()) path.emplace_back(name);
  if (choice) path.insert(path.end(), {"choices", PathStep(*choice)});
  path.insert(path.end(),
              {field, PathStep(static_cast<std::size_t>(&unique - list->items().data()))});
  return path;
}

std::optional<std::string_view> target_of(std::string_view section, const Value& entry,
                                          std::string_view field) {
  for (const ListOfUniques& list : lists_of_uniques) {
    if (list.section == section && list.field == field) return target_in(list, entry);
  }
  return std::nullopt;
}

std::vector<Holder> holders_in(const Value& rules) {
  std::vector<Holder> holders;
  for (const ListOfUniques& kind : lists_of_uniques) {
    const auto add = [&](std::string_view name, const Value& entry) {
      if (const Value& list = entry[kind.field])
        holders.push_back({kind.section, name, &entry, kind.field, &list, target_in(kind, entry)});
    };
    const Value& section = rules[kind.section];
    if (section.kind() == Kind::table) add("", section);
    for (const auto& [id, entry] : section.entries()) add(id, entry);
  }
  for (const auto& [id, event] : rules["events"].entries()) {
    const std::span<const Value> choices = event["choices"].items();
    for (std::size_t index = 0; index < choices.size(); ++index) {
      if (const Value& list = choices[index]["uniques"])
        holders.push_back({"events", id, &choices[index], "uniques", &list, "EventChoice", index});
    }
  }
  return holders;
}

}  // namespace rulepack::compiler::unciv
