#include <unordered_map>

#include "compiler/games/unciv/checks.h"

namespace rulepack::compiler::unciv {
namespace {

// Reports each prerequisite that closes a circle. The walk keeps its own stack, as chains may be
// long.
void check_circles(const Checker& checker, std::string_view section, const Code& code) {
  const Value& entries = checker.rules()[section];
  enum class Visit { open, done };
  std::unordered_map<std::string_view, Visit> visits;
  for (const Entry& start : entries.entries()) {
    std::vector<std::pair<std::string_view, std::size_t>> stack;
    if (visits.emplace(start.id, Visit::open).second) stack.emplace_back(start.id, 0);
    while (!stack.empty()) {
      const Subject subject{checker, section, stack.back().first, entries[stack.back().first]};
      const std::span<const Value> needs = subject["prerequisites"].items();
      if (stack.back().second == needs.size()) {
        visits[subject.name] = Visit::done;
        stack.pop_back();
        continue;
      }
      const Value& need = needs[stack.back().second++];
      const auto [visit, is_new] = visits.emplace(need.text(), Visit::open);
      if (is_new) {
        stack.emplace_back(need.text(), 0);
      } else if (visit->second == Visit::open) {
        subject.say(code, "prerequisites",
                    compose("is {}, which needs {} in turn", in_quotes(need.text()),
                            in_quotes(subject.name)),
                    &need);
      }
    }
  }
}

std::string cell_at(const Value& row, const Value& column) {
  return compose("row {} of column {}", static_cast<int>(row.number()),
                 static_cast<int>(column.number()));
}

void check_techs(const Checker& checker) {
  checker.for_each("techs", [](const Subject& tech) {
    tech.refuse_if(tech.number("row") < 1, "row", "must be 1 or more");
    tech.refuse_if(tech.number("columnNumber") < 0, "columnNumber", "cannot be negative");
    tech.refuse_if(!tech["era"], "era", "is missing from its column");
  });
  checker.refuse_shared_cells("techs", [](const Value& tech) {
    return tech["row"].number() < 1 ? "" : cell_at(tech["row"], tech["columnNumber"]);
  });
  check_circles(checker, "techs", game_refuses);
}

void check_policies(const Checker& checker) {
  checker.for_each("policyBranches", [](const Subject& branch) {
    branch.refuse_if(!branch["era"], "era", "is missing");
  });
  checker.for_each("policies", [&](const Subject& policy) {
    policy.refuse_if(static_cast<bool>(checker.rules()["policyBranches"][policy.name]), "",
                     "has the name of a branch");
    for (const Value& need : policy["requires"].items()) {
      if (!checker.rules()["policyBranches"][need.text()])
        policy.expect_name(codes::unknown_reference, "requires", need, need.text(), "policies");
    }
  });
  checker.refuse_shared_cells("policies", [](const Value& policy) {
    return compose("{} in {}", cell_at(policy["row"], policy["column"]),
                   in_quotes(policy["branch"].text()));
  });
}

// A unique with a modifier may be meant for another ruleset, so only plain ones are held to this.
void expect_in_uniques(const Subject& subject, std::string_view form, std::string_view target) {
  for (const Value* text : uniques_of(subject.entry, form)) {
    const Unique unique(text->text());
    const bool counts_none =
        unique.parameters.size() == 2 && is_one_of(unique.parameters[0], {"0", "+0", "-0"});
    if (unique.modifiers.empty() && !counts_none)
      subject.expect_name(codes::unknown_reference, "uniques", *text, unique.parameters.back(),
                          target);
  }
}

void check_buildable(const Subject& subject) {
  subject.refuse_if(subject["replaces"] && !subject["uniqueTo"], "replaces",
                    "needs a uniqueTo, to say whose it replaces");
  expect_in_uniques(subject, "Consumes [] []", "tileResources");
}

void check_building(const Subject& building) {
  check_buildable(building);
  building.expect_names(codes::unknown_reference, "specialistSlots", "specialists");
  building.expect_names(game_warns, "greatPersonPoints", "units");
}

void check_unit(const Subject& unit) {
  check_buildable(unit);
  expect_in_uniques(unit, "Can upgrade to []", "units");
  unit.refuse_if(!unit["unitType"], "unitType", "is missing");
  const Value& upgrade = unit["upgradesTo"];
  unit.refuse_if(upgrade && (upgrade.text() == unit.name || upgrade == unit["replaces"]),
                 "upgradesTo", "cannot be the unit itself, or the one that it replaces");
  unit.refuse_if(unit.number("rangedStrength") > 0 && unit.number("strength") == 0, "strength",
                 "is 0, but a ranged unit needs some");
}

void check_promotions(const Checker& checker) {
  checker.for_each("unitPromotions", [](const Subject& promotion) {
    promotion.refuse_if(promotion.number("row") < -1, "row", "must be -1 or more");
    promotion.refuse_if(promotion.number("column") < 0, "column", "cannot be negative");
    promotion.expect_names(game_warns, "prerequisites", "unitPromotions");
    promotion.expect_names(game_warns, "unitTypes", "unitTypes");
  });
  checker.refuse_shared_cells("unitPromotions", [](const Value& promotion) {
    return promotion["row"].number() < 0 ? "" : cell_at(promotion["row"], promotion["column"]);
  });
  check_circles(checker, "unitPromotions", game_warns);
}

void check_nation(const Subject& nation) {
  nation.refuse_if(!nation["cities"] && !is_one_of(nation.name, {"Barbarians", "Spectator"}),
                   "cities", "is empty, but a nation needs names for its cities");
  for (const std::string_view field : {"outerColor", "innerColor"}) {
    const std::span<const Value> parts = nation[field].items();
    const bool is_sound = parts.size() == 3 && std::ranges::all_of(parts, [](const Value& part) {
                            return Bounds{0, 255}.contains(part.number());
                          });
    nation.refuse_if(!is_sound && (nation[field] || field == "outerColor"), field,
                     "must be three numbers from 0 to 255");
  }
  nation.expect_names(codes::unknown_reference, "preferredVictoryType", "victoryTypes",
                      {"Neutral"});
  nation.expect_names(codes::unknown_reference, "favoredReligion", "religions");
  if (!nation["cityStateType"] ||
      !is_one_of(nation["personality"].text(), {"Friendly", "Neutral", "Hostile", "Irrational"})) {
    nation.expect_names(codes::unknown_reference, "personality", "personalities");
  }
}

}  // namespace

void check_civilization(const Checker& checker) {
  check_techs(checker);
  check_policies(checker);
  check_promotions(checker);
  checker.for_each("buildings", check_building);
  checker.for_each("units", check_unit);
  checker.for_each("nations", check_nation);
  checker.for_each("specialists", [](const Subject& specialist) {
    specialist.expect_names(game_warns, "greatPersonPoints", "units");
  });
  checker.for_each("personalities", [](const Subject& personality) {
    personality.expect_names(game_warns, "preferredVictoryType", "victoryTypes", {"Neutral"});
  });
  checker.for_each("unitTypes", [](const Subject& type) {
    type.refuse_if(!is_one_of(type["movementType"].text(), {"Land", "Water", "Air"}),
                   "movementType", "must be Land, Water or Air");
  });
  checker.for_each("beliefs", [](const Subject& belief) {
    belief.refuse_if(is_one_of(belief["type"].text(), {"None", "Any"}), "type",
                     "must be Pantheon, Founder, Follower or Enhancer");
  });
}

}  // namespace rulepack::compiler::unciv
