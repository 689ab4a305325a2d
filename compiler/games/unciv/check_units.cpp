#include "compiler/games/unciv/checks.h"

namespace rulepack::compiler::unciv {
namespace {

// The game looks up these techs and resources whatever the uniques' modifiers say.
void check_needs(const Subject& subject) {
  subject.refuse_if(subject["replaces"] && !subject["uniqueTo"], "replaces",
                    "needs a uniqueTo, to say whose it replaces");
  for (const auto& [text, tech] : required_techs(subject.entry)) {
    if (text != &subject["requiredTech"])
      subject.expect_name(codes::unknown_reference, "uniques", *text, tech, "techs");
  }
  // For each resource: the total amount consumed, and the last unique that names it.
  std::map<std::string_view, std::pair<std::int64_t, Mention>> totals;
  for (const Value* text : uniques_of(subject.entry, "Consumes [] []")) {
    const Unique unique(text->text());
    const auto amount = java_int(unique.parameters[0]);
    if (!amount)
      subject.report(game_refuses, "uniques", "needs a whole number for its amount", text);
    auto& [total, last] = totals[unique.parameters[1]];
    total += amount.value_or(0);
    last = {text, unique.parameters[1]};
  }
  for (const auto& [resource, use] : totals) {
    if (const auto& [total, last] = use; total != 0)
      subject.expect_name(codes::unknown_reference, "uniques", *last.text, last.name,
                          "tileResources");
  }
}

void check_building(const Subject& building) {
  check_needs(building);
  building.expect_names(codes::unknown_reference, "specialistSlots", "specialists");
  building.expect_names(game_warns, "greatPersonPoints", "units");
  if (building.number("cost") != -1 || has_unique(building.entry, "Unbuildable")) return;
  const std::vector<Mention> techs = required_techs(building.entry);
  building.warn_if(techs.empty(), "cost",
                   "is not set, and there is no requiredTech to take it from");
  building.warn_if(!techs.empty() && building.checker.rules()["techs"][techs.front().name], "cost",
                   "is not set, and the column of its tech gives none");
}

// Whether `earlier` is `later` itself, or a direct or indirect prerequisite of it.
bool implies(const Value& techs, std::string_view later, std::string_view earlier) {
  std::vector<std::string_view> open{later};
  std::unordered_set<std::string_view> seen;
  while (!open.empty() && open.back() != earlier) {
    const Value& tech = techs[open.back()];
    open.pop_back();
    for (const Value& need : tech["prerequisites"].items()) {
      if (seen.insert(need.text()).second) open.push_back(need.text());
    }
  }
  return !open.empty();
}

// When a unit becomes obsolete, cities that are building it switch to its upgrade.
void check_upgrade(const Subject& unit, std::string_view upgrade) {
  const Value& rules = unit.checker.rules();
  const std::string_view obsolete = unit["obsoleteTech"].text();
  if (!unit["obsoleteTech"] || !rules["techs"][obsolete]) return;
  for (const auto& [text, tech] : required_techs(rules["units"][upgrade])) {
    if (!rules["techs"][tech] || implies(rules["techs"], obsolete, tech)) continue;
    unit.report(game_warns, "obsoleteTech",
                formatted("is {}, which can be researched before {}, which its upgrade {} needs",
                          in_quotes(obsolete), in_quotes(tech), in_quotes(upgrade)),
                nullptr, {.related = {text->place(), "the upgrade needs it here"}});
  }
}

void check_unit(const Subject& unit) {
  check_needs(unit);
  unit.refuse_if(!unit["unitType"], "unitType", "is missing");
  const Value& upgrade = unit["upgradesTo"];
  unit.refuse_if(upgrade && (upgrade.text() == unit.name || upgrade == unit["replaces"]),
                 "upgradesTo", "cannot be the unit itself, or the one that it replaces");
  if (upgrade) check_upgrade(unit, upgrade.text());
  for (const auto& [text, other] : first_parameters(unit.entry, "Can upgrade to []")) {
    unit.expect_name(codes::unknown_reference, "uniques", *text, other, "units");
    check_upgrade(unit, other);
  }
  unit.refuse_if(unit.number("rangedStrength") > 0 && unit.number("strength") == 0, "strength",
                 "is 0, but a ranged unit needs some");
}

void check_promotion(const Subject& promotion) {
  promotion.refuse_below(-1, "row");
  promotion.refuse_below(0, "column");
  for (const std::string_view field : {"outerColor", "innerColor"}) {
    promotion.refuse_if(promotion[field] && promotion[field].items().size() < 3, field,
                        "must be three numbers from 0 to 255");
  }
  promotion.expect_names(game_warns, "prerequisites", "unitPromotions");
  promotion.expect_names(game_warns, "unitTypes", "unitTypes");
}

}  // namespace

void check_units(const Checker& checker) {
  checker.for_each("buildings", check_building);
  checker.for_each("units", check_unit);
  checker.for_each("unitTypes", [](const Subject& type) {
    type.refuse_if(!is_one_of(type["movementType"].text(), {"Land", "Water", "Air"}),
                   "movementType", "must be Land, Water or Air");
  });
  checker.for_each("unitPromotions", check_promotion);
  checker.refuse_shared_cells("unitPromotions", [](const Value& promotion) {
    return promotion["row"].number() < 0 ? "" : cell_at(promotion["row"], promotion["column"]);
  });
  checker.check_loops("unitPromotions", game_warns);
}

}  // namespace rulepack::compiler::unciv
