#include "compiler/games/unciv/checks.h"

namespace rulepack::compiler::unciv {
namespace {

void check_techs(const Checker& checker) {
  checker.for_each("techs", [](const Subject& tech) {
    tech.refuse_below(1, "row");
    tech.refuse_below(0, "columnNumber");
    tech.refuse_if(!tech["era"], "era", "is missing from its column");
    // The game's files put each tech in a column, which gives it these. YAML has no columns.
    const auto lacks = [&](std::string_view field) {
      return tech.number(field) == 0 && !tech[field].is_written();
    };
    const bool is_from_yaml =
        tech.entry.place().file && !tech.entry.place().file->name().ends_with("Techs.json");
    if (is_from_yaml &&
        ((lacks("cost") && lacks("techCost")) || (lacks("columnNumber") && tech["prerequisites"])))
      tech.report(
          codes::doubtful_value, "",
          "needs the columnNumber and techCost of its column, or it is free or stands first");
  });
  checker.refuse_shared_cells("techs", [](const Value& tech) {
    return tech["row"].number() < 1 ? "" : cell_at(tech["row"], tech["columnNumber"]);
  });
  checker.check_loops("techs", game_refuses);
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
    return formatted("{} in {}", cell_at(policy["row"], policy["column"]),
                     in_quotes(policy["branch"].text()));
  });
}

bool is_colour(const Value& list) {
  const auto is_byte = [](double number) { return number >= 0 && number <= 255; };
  return list.items().size() == 3 && std::ranges::all_of(list.items(), is_byte, &Value::number);
}

void check_nation(const Subject& nation) {
  nation.refuse_if(!nation["cities"] && !is_one_of(nation.name, {"Barbarians", "Spectator"}),
                   "cities", "is empty, but a nation needs names for its cities");
  for (const std::string_view field : {"outerColor", "innerColor"}) {
    nation.refuse_if(!is_colour(nation[field]) && (nation[field] || field == "outerColor"), field,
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
  checker.for_each("nations", check_nation);
  checker.for_each("specialists", [](const Subject& specialist) {
    specialist.expect_names(game_warns, "greatPersonPoints", "units");
  });
  checker.for_each("personalities", [](const Subject& personality) {
    personality.expect_names(game_warns, "preferredVictoryType", "victoryTypes", {"Neutral"});
  });
  checker.for_each("beliefs", [](const Subject& belief) {
    belief.refuse_if(is_one_of(belief["type"].text(), {"None", "Any"}), "type",
                     "must be Pantheon, Founder, Follower or Enhancer");
  });
}

}  // namespace rulepack::compiler::unciv
