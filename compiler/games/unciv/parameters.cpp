#include "compiler/games/unciv/parameters.h"

#include <array>

#include "compiler/base/decimal.h"
#include "compiler/base/format.h"
#include "compiler/base/nearest.h"
#include "compiler/base/text.h"
#include "compiler/games/unciv/uniques.h"

namespace rulepack::compiler::unciv {
namespace {

constexpr std::string_view stat_words = "Production|Food|Gold|Science|Culture|Happiness|Faith";

const std::vector<std::string_view>& stat_names() {
  static const std::vector<std::string_view> names = split(stat_words, "|");
  return names;
}

template <std::int32_t Least>
bool is_int_from(std::string_view text) {
  const auto number = java_int(text);
  return number && *number >= Least;
}
constexpr auto is_int = is_int_from<INT32_MIN>;

bool is_fraction(std::string_view text) {
  return Decimal::parse(java_float(text)) || is_one_of(text, {"NaN", "Infinity", "-Infinity"});
}

bool is_stats(std::string_view text) {
  return std::ranges::all_of(split(text, ", "), [](std::string_view item) {
    const std::size_t space = item.find(' ');
    return space != npos && space > 1 && (item[0] == '+' || item[0] == '-') &&
           std::ranges::all_of(item.substr(1, space - 1), is_digit) &&
           std::ranges::count(stat_names(), item.substr(space + 1)) > 0;
  });
}

// The game turns each "-" in the name of a downloaded mod into a space.
bool is_mod_filter(std::string_view text) {
  return !contains(text, "-") ||
         is_one_of(text, {"Civ V - Vanilla", "Civ V - Gods & Kings", "*Civ V -*", "*Civ V - *"});
}

bool is_warning_filter(std::string_view text) {
  return count_code_points(text) >= 14 && text.find_first_of("{<") == npos &&
         text.starts_with('*') == text.ends_with('*');
}

bool is_pedia_link(std::string_view text) {
  return std::ranges::count(text, '/') == 1 && !text.starts_with('/') && !text.ends_with('/');
}

bool has_slot(std::string_view text) {
  return !Unique(text).parameters.empty();
}

constexpr ParameterType tested(std::string_view name, std::string_view wanted,
                               bool (*test)(std::string_view),
                               Strictness strictness = Strictness::form) {
  return {name, strictness, wanted, {}, {}, {}, false, test};
}
constexpr ParameterType choice(std::string_view name, std::string_view wanted,
                               std::string_view words, std::string_view sources = {}) {
  return {name, Strictness::form, wanted, words, sources};
}
constexpr ParameterType named(std::string_view name, std::string_view wanted,
                              std::string_view sources, std::string_view words = {},
                              std::string_view includes = {}) {
  return {name, Strictness::name, wanted, words, sources, includes};
}
constexpr ParameterType filter(std::string_view name, std::string_view wanted,
                               std::string_view words, std::string_view sources = {},
                               std::string_view includes = {}) {
  return {name, Strictness::filter, wanted, words, sources, includes, true};
}

constexpr std::array parameter_types{
    tested("amount", "a whole number", is_int),
    tested("relativeAmount", "a whole number", is_int),
    tested("positiveAmount", "a whole number above 0", is_int_from<1>),
    tested("nonNegativeAmount", "a whole number from 0", is_int_from<0>),
    tested("fraction", "a number", is_fraction),
    tested("stats", "a list of stats such as +1 Gold, -2 Food", is_stats),
    tested("modFilter", "a mod's name in the game, which has a space for each -", is_mod_filter),
    tested("validationWarning",
           "a text of at least 14 characters, with no { or <, and with * at both ends or neither",
           is_warning_filter),
    tested("pediaLink", "a link such as Unit/Worker", is_pedia_link),
    tested("leaderTitle", "a title with a [slot] for the name", has_slot, Strictness::name),

    choice("'all'", "All", "All|all"),
    choice("stat", "a stat", stat_words),
    choice("civWideStat", "a stat of a whole civilization", "Gold|Science|Culture|Faith|Happiness"),
    choice("terrainQuality", "a quality of terrain", "Undesirable|Food|Desirable|Production"),
    choice("beliefType", "a type of belief", "None|Pantheon|Founder|Follower|Enhancer|Any"),
    choice("foundingOrEnhancing", "founding or enhancing", "founding|enhancing"),
    choice("costOrStrength", "Cost or Strength", "Cost|Strength"),
    choice("populationFilter", "a part of the population",
           "Population|Specialists|Unemployed|Followers of the Majority Religion|"
           "Followers of this Religion",
           "specialists"),

    // The patterns and expressions of this type are in countables.cpp.
    named("countable", "something that can be counted", "tileResources",
          "turns|year|Cities|Units|Completed Policy branches|Era number", "stat"),
    named("unit", "a unit", "units"),
    named("greatPerson", "a great person", "units:Great Person - []"),
    named("unitNameGroup", "a group of unit names", "unitNameGroups|unitNameGroups.forms"),
    named("unitTriggerTarget", "This Unit or Target Unit", "", "This Unit|Target Unit"),
    named("promotion", "a promotion", "unitPromotions"),
    named("buildingName", "a building", "buildings"),
    named("specialist", "a specialist", "specialists"),
    named("terrainName", "a terrain", "terrains"),
    named("simpleTerrain", "a terrain", "terrains", "Elevated|Water|Land"),
    named("baseTerrain", "a base terrain", "terrains:Land|terrains:Water"),
    named("terrainFeature", "a terrain feature", "terrains:TerrainFeature"),
    named("regionType", "a type of region",
          "terrains:A Region is formed with at least []% [] tiles, with priority []|"
          "terrains:A Region is formed with at least []% [] tiles and [] tiles, with priority []",
          "Hybrid"),
    named("improvementName", "an improvement", "tileImprovements"),
    named("resource", "a resource", "tileResources"),
    named("stockpiledResource", "a stockpiled resource", "tileResources:Stockpiled"),
    named("stockpile", "a stat or a stockpiled resource", "", "Stored Food|Golden Age points",
          "stat|stockpiledResource"),
    named("era", "an era", "eras"),
    named("tech", "a tech", "techs"),
    named("policy", "a policy", "policies|policyBranches"),
    named("belief", "a belief", "beliefs"),
    named("religionFilter", "a religion or a belief", "religions|beliefs|beliefs.forms",
          "any|major|enhanced|your|foreign|enemy"),
    named("event", "an event", "events"),
    named("speed", "a speed", "speeds"),
    named("difficulty", "a difficulty", "difficulties"),
    named("victoryType", "a type of victory", "victoryTypes"),

    ParameterType{"resourceFilter", Strictness::filter, "a filter of resources",
                  "any|Bonus|Luxury|Strategic", "tileResources", "'all'|stat"},
    filter("eraFilter", "a filter of eras", "any era|Starting Era", "eras|eras.sides"),
    filter("techFilter", "a filter of techs", "", "techs|techs.forms", "'all'|eraFilter"),
    filter("policyFilter", "a filter of policies", "",
           "policies.forms|policyBranches.forms|policyBranches.members", "'all'|policy"),
    filter("nationFilter", "a filter of nations", "City-States|City-State|Major",
           "nations|nations.forms", "'all'"),
    filter("civFilter", "a filter of civilizations",
           "AI player|Human player|Open Borders|Friendly|Hostile|Known", "", "nationFilter"),
    filter("unitType", "a type of unit", "Land|Water|Air", "unitTypes|unitTypes.texts"),
    filter("baseUnitFilter", "a filter of units",
           "Melee|Ranged|Civilian|Military|non-air|Nuclear Weapon|Great Person|Religious|relevant",
           "units|units.texts", "unitType|techFilter"),
    filter("mapUnitFilter", "a filter of units",
           "Wounded|Barbarians|Barbarian|Embarked|Non-City|other",
           "unitPromotions|unitPromotions.forms", "baseUnitFilter|civFilter"),
    filter("combatantFilter", "a filter of units or cities", "City", "",
           "mapUnitFilter|cityFilter"),
    filter("cityFilter", "a filter of cities",
           "in this city|in all cities|in your cities|Your|in all coastal cities|Coastal|"
           "in capital|Capital|in all non-occupied cities|Non-occupied|"
           "in all cities with a world wonder|in all cities connected to capital|"
           "in all cities with a garrison|Garrisoned|"
           "in all cities in which the majority religion is a major religion|"
           "in all cities in which the majority religion is an enhanced religion|"
           "in non-enemy foreign cities|in enemy cities|Enemy|in foreign cities|Foreign|"
           "in annexed cities|Annexed|in puppeted cities|Puppeted|in resisting cities|Resisting|"
           "in cities being razed|Razing|in holy cities|Holy|in City-State cities|"
           "in cities following this religion|in cities following our religion",
           "", "'all'"),
    filter("buildingFilter", "a filter of buildings",
           "Building|Buildings|Wonder|Wonders|National Wonder|National|World Wonder|World",
           "buildings|buildings.forms", "stat|techFilter"),
    filter("terrainFilter", "a filter of terrain",
           "Terrain|Coastal|River|Open terrain|Rough terrain|Water resource|resource|Foreign Land|"
           "Foreign|Friendly Land|Friendly|Enemy Land|Enemy|your|Unowned|Terrain Feature|"
           "Featureless|Fresh Water|non-fresh water|Natural Wonder|Impassable|Land|Water|"
           "Luxury resource|Strategic resource|Bonus resource",
           "terrains|tileResources|terrains.texts|tileResources.texts", "'all'"),
    filter("improvementFilter", "a filter of improvements",
           "Improvement|All Road|Great Improvement|Great", "tileImprovements.forms",
           "'all'|improvementName"),
    filter("tileFilter", "a filter of tiles", "unimproved|improved|worked|pillaged", "",
           "terrainFilter|improvementFilter|civFilter"),
};

std::string corrected_stats(std::string_view text) {
  std::vector<std::string> items;
  for (std::string_view item : split(text, ",")) {
    item = trimmed(item);
    const std::string_view amount = item.substr(0, item.find_first_not_of("+-0123456789"));
    items.push_back(
        formatted("{}{} {}", !amount.empty() && is_digit(amount.front()) ? "+" : "", amount,
                  Speller().nearest(trimmed(item.substr(amount.size())), stat_names())));
  }
  return joined(items);
}

}  // namespace

Slot slot_named(std::string_view name) {
  Slot slot;
  for (std::string_view part : split(name, "/")) {
    part = part.substr(0, part.find_last_not_of("0123456789") + 1);
    const auto index = static_cast<std::size_t>(
        std::ranges::find(parameter_types, part, &ParameterType::name) - parameter_types.begin());
    if (index == parameter_types.size()) return {};
    slot.push_back(&parameter_types[index]);
  }
  return slot;
}

std::string corrected(const ParameterType& type, std::string_view text) {
  if (!type.test) return {};
  std::string attempt(trimmed(text.substr(0, text.find_last_not_of('%') + 1)));
  if (type.test == is_stats) attempt = corrected_stats(text);
  if (type.test == is_mod_filter) std::ranges::replace(attempt, '-', ' ');
  return type.test(attempt) ? attempt : "";
}

}  // namespace rulepack::compiler::unciv
