#include "compiler/games/unciv/filters.h"

#include "compiler/base/text.h"
#include "compiler/games/unciv/uniques.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {
namespace {

// "{A} {B}" is both, and "non-[A]" is not A.
template <typename Test>
bool compound(std::string_view filter, const Test& test, int depth = 0) {
  if (depth > max_depth) return false;
  if (filter.starts_with('{') && filter.ends_with('}') && contains(filter, "} {")) {
    return std::ranges::all_of(
        split(filter.substr(1, filter.size() - 2), "} {"),
        [&](std::string_view part) { return compound(part, test, depth + 1); });
  }
  if (filter.starts_with("non-[") && filter.ends_with(']'))
    return !compound(filter.substr(5, filter.size() - 6), test, depth + 1);
  return test(filter);
}

bool matches_any_kind(const Entry& entry, std::string_view filter) {
  return filter == "All" || filter == "all" || filter == entry.id ||
         has_unique(entry.value, filter);
}

bool matches_building(const Value& building, std::string_view filter) {
  const bool is_world = building["isWonder"].is_true();
  const bool is_national = building["isNationalWonder"].is_true();
  if (is_one_of(filter, {"Building", "Buildings"})) return !is_world && !is_national;
  if (is_one_of(filter, {"Wonder", "Wonders"})) return is_world || is_national;
  if (is_one_of(filter, {"National", "National Wonder"})) return is_national;
  if (is_one_of(filter, {"World", "World Wonder"})) return is_world;
  if (is_one_of(filter,
                {"Production", "Food", "Gold", "Science", "Culture", "Happiness", "Faith"})) {
    const auto gives_it = [&](const Value& unique) {
      const Unique parsed(unique.text());
      return is_one_of(parsed.form, {"[] []", "[] from [] tiles []", "[] per [] population []"}) &&
             contains(parsed.parameters.front(), filter);
    };
    const std::string stat = folded(filter);
    return building[stat].number() > 0 || building["percentStatBonus"].find(stat).number() > 0 ||
           std::ranges::any_of(building["uniques"].items(), gives_it);
  }
  return building["replaces"] && building["replaces"].text() == filter;
}

bool matches_unit(const Entry& entry, std::string_view filter, const FilterContext& context) {
  const Value& unit = entry.value;
  const Value& type = context.unit_types[unit["unitType"].text()];
  const auto has = [&](std::string_view form) {
    return has_unique(unit, form) || has_unique(type, form);
  };
  const bool is_ranged = unit["rangedStrength"].number() > 0;
  const bool is_military = is_ranged || unit["strength"].number() > 0;
  if (filter == "Melee") return is_military && !is_ranged;
  if (filter == "Ranged") return is_ranged;
  if (filter == "Military" || filter == "Civilian") return is_military == (filter == "Military");
  if (is_one_of(filter, {"Land", "Water", "Air"})) return type["movementType"].text() == filter;
  if (filter == "non-air") return type["movementType"].text() != "Air";
  if (filter == "Religious") return has("Religious Unit");
  if (filter == "Nuclear Weapon") return has("Nuclear weapon of Strength []");
  if (filter == "Great Person") return has("Great Person - []");
  if (has(filter) || unit["unitType"].text() == filter ||
      (unit["replaces"] && unit["replaces"].text() == filter))
    return true;
  for (const auto& [text, tech] : required_techs(unit)) {
    if (tech == filter || (context.techs[tech] && (context.techs[tech]["era"].text() == filter ||
                                                   has_unique(context.techs[tech], filter))))
      return true;
  }
  if (!filter.ends_with(" units") || filter.size() > 100) return false;
  std::string kind = folded(filter.substr(0, filter.size() - 6));
  if (!kind.empty() && is_letter(kind.front()))
    kind.front() = static_cast<char>(kind.front() - 'a' + 'A');
  return matches_any_kind(entry, kind) || matches_unit(entry, kind, context);
}

bool matches_simply(std::string_view collection, const Entry& entry, std::string_view filter,
                    const FilterContext& context) {
  const Value& value = entry.value;
  if (matches_any_kind(entry, filter)) return true;
  if (collection == "buildings") return matches_building(value, filter);
  if (collection == "units") return matches_unit(entry, filter, context);
  if (collection == "techs") return value["era"].text() == filter;
  if (collection == "beliefs") return value["type"].text() == filter;
  if (collection != "nations")
    return filter == "[" +
                         std::string(collection == "policies" ? value["branch"].text() : entry.id) +
                         "] branch";
  if (is_one_of(filter, {"City-State", "City-States"}))
    return static_cast<bool>(value["cityStateType"]);
  return filter == "Major" && !value["cityStateType"] &&
         !is_one_of(entry.id, {"Barbarians", "Spectator"});
}

}  // namespace

bool matches_filter(std::string_view collection, const Entry& entry, std::string_view filter,
                    const FilterContext& context) {
  // For the other kinds the game tests the whole text in place of each part, and so does this.
  const bool tests_parts = collection == "buildings" || collection == "units";
  return compound(filter, [&](std::string_view part) {
    return matches_simply(collection, entry, tests_parts ? part : filter, context) ||
           (collection == "nations" && has_unique(entry.value, part));
  });
}

}  // namespace rulepack::compiler::unciv
