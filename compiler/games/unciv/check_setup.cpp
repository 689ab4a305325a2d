#include "compiler/games/unciv/checks.h"

namespace rulepack::compiler::unciv {
namespace {

constexpr std::string_view era_unit = "Era Starting Unit";
constexpr std::array<std::string_view, 3> bonus_unit_lists{
    "playerBonusStartingUnits", "aiMajorCivBonusStartingUnits", "aiCityStateBonusStartingUnits"};

bool some_unit_has(const Checker& checker, std::string_view form) {
  const Value& types = checker.rules()["unitTypes"];
  return checker.any("units", [&](const Value& unit) {
    return has_unique(unit, form) || has_unique(types[unit["unitType"].text()], form);
  });
}

void check_eras(const Checker& checker) {
  if (!checker.rules()["eras"])
    checker.report_section(game_refuses, "eras",
                           "a base ruleset needs at least one era in Eras.json");
  const bool has_founder = some_unit_has(checker, "Founds a new city") ||
                           some_unit_has(checker, "Founds a new puppet city");
  if (!has_founder)
    checker.report_section(game_refuses, "units", R"(no unit has the unique "Founds a new city")");
  const bool has_worker = some_unit_has(checker, "Can build [] improvements on tiles");
  const bool grants_era_unit = checker.any("difficulties", [](const Value& difficulty) {
    return std::ranges::any_of(bonus_unit_lists, [&](std::string_view list) {
      return std::ranges::count(difficulty[list].items(), era_unit, &Value::text) > 0;
    });
  });
  checker.for_each("eras", [&](const Subject& era) {
    for (const std::string_view count :
         {"startingSettlerCount", "startingWorkerCount", "startingMilitaryUnitCount",
          "startingGold", "startingCulture", "researchAgreementCost"}) {
      era.refuse_below(0, count);
    }
    era.refuse_below(1, "settlerPopulation");
    if (!has_founder) era.expect_names(codes::unknown_reference, "startingSettlerUnit", "units");
    if (!has_worker && era.number("startingWorkerCount") != 0)
      era.expect_names(codes::unknown_reference, "startingWorkerUnit", "units");
    if (grants_era_unit || era.number("startingMilitaryUnitCount") != 0)
      era.expect_names(codes::unknown_reference, "startingMilitaryUnit", "units");
  });
}

void refuse_negative_modifiers(const Subject& subject) {
  for (const Field& field : subject.entry.type().fields) {
    if (field.name == "modifier" || field.name.ends_with("Modifier"))
      subject.refuse_below(0, field.name);
  }
}

void check_speed(const Subject& speed) {
  refuse_negative_modifiers(speed);
  speed.refuse_below(0, "religiousPressureAdjacentCity");
  speed.refuse_below(1, "dealDuration");
  speed.refuse_below(1, "peaceDealDuration");
  speed.refuse_if(!speed["turns"], "turns", "is empty, but needs at least one step");
  double reached = 0;
  for (const Value& step : speed["turns"].items()) {
    const double until = step["untilTurn"].number();
    if (step["yearsPerTurn"].number() <= 0 || until <= reached) {
      speed.report(game_refuses, "turns",
                   "needs a yearsPerTurn above 0, and an untilTurn above the one before", &step);
    }
    reached = until;
  }
}

void check_difficulty(const Subject& difficulty) {
  refuse_negative_modifiers(difficulty);
  for (const std::string_view list : bonus_unit_lists)
    difficulty.expect_names(codes::unknown_reference, list, "units", {era_unit});
  difficulty.expect_names(game_warns, "aiDifficultyLevel", "difficulties");
  difficulty.warn_if(difficulty.number("turnBarbariansCanEnterPlayerTiles") < 0,
                     "turnBarbariansCanEnterPlayerTiles", "should not be negative");
}

void check_victory(const Subject& victory) {
  victory.expect_names(game_warns, "requiredSpaceshipParts", "units");
  for (const auto& [id, other] : victory.checker.rules()["victoryTypes"].entries()) {
    if (other["position"].number() >= victory.number("position") ||
        other["milestones"] != victory["milestones"])
      continue;
    victory.report(game_warns, "milestones",
                   formatted("are the same as those of {}", in_quotes(id)));
    break;
  }
  for (const Value& text : victory["milestones"].items()) {
    const Unique milestone(text.text());
    if (is_one_of(milestone.form, {"Build []", "Anyone should build []"})) {
      victory.expect_name(codes::unknown_reference, "milestones", text,
                          milestone.parameters.front(), "buildings");
    } else if (!is_one_of(milestone.form,
                          {"Add all [] in capital", "Destroy all players", "Capture all capitals",
                           "Complete [] Policy branches", "Become the world religion",
                           "Win diplomatic vote", "Have highest score after max turns",
                           "Have more [] than each player's []"})) {
      victory.report(game_refuses, "milestones", "is not a kind of milestone that the game knows",
                     &text);
    }
  }
}

void check_constants(const Checker& checker) {
  const Subject constants{checker, "modOptions", "constants",
                          checker.rules()["modOptions"]["constants"]};
  const auto expect_within = [&](std::string_view field, int min, int max) {
    if (constants[field] && (constants.number(field) < min || constants.number(field) > max))
      constants.report(codes::out_of_range, field, formatted("must be from {} to {}", min, max));
  };
  expect_within("cityWorkRange", 1, 100);
  expect_within("cityExpandRange", 1, 100);
  expect_within("minimalCityDistance", 0, 9);
  expect_within("minimalCityDistanceOnDifferentContinents", 0, 9);
  expect_within("baseCityBombardRange", 0, 1000);
}

// The game matches mods by their displayed names. A folder here may be named differently from its
// mod, so these are only warnings.
void check_other_mods(const Checker& checker) {
  const Value& options = checker.rules()["modOptions"];
  const Subject subject{checker, "modOptions", "", options};
  for (const auto& [text, filter] : first_parameters(options, "Mod requires []")) {
    const bool is_of_base = text->origin() == (checker.has_foundation() ? 0 : from_baseline);
    if (is_of_base || checker.mod_matching(filter, text->origin())) continue;
    subject.report(codes::doubtful_stack, "uniques",
                   formatted("requires {}, but neither the baseline nor another mod has that name",
                             in_quotes(filter)),
                   text);
  }
  for (const auto& [text, filter] : first_parameters(options, "Mod is incompatible with []")) {
    if (const auto other = checker.mod_matching(filter, text->origin()))
      subject.report(
          codes::doubtful_stack, "uniques",
          formatted("rules out {}, so the game will not offer the two together", in_quotes(*other)),
          text);
  }
}

}  // namespace

void check_setup(const Checker& checker) {
  check_eras(checker);
  checker.for_each("speeds", check_speed);
  checker.for_each("difficulties", check_difficulty);
  checker.for_each("victoryTypes", check_victory);
  check_constants(checker);
  check_other_mods(checker);
}

void check_options(const Folder& folder, Report& report) {
  std::size_t declarations = 0;
  for (const Value& text : folder.options["uniques"].items()) {
    const std::string form = Unique(text.text()).form;
    if (folder.is_base && form == "Mod requires []") {
      report.add(game_refuses, text.place(), {"modOptions", "uniques"},
                 "a base ruleset cannot require another mod");
    }
    if (form.ends_with(" as permanent audiovisual mod") && ++declarations == 2) {
      report.add(game_refuses, text.place(), {"modOptions", "uniques"},
                 "a mod may say only once whether it is a permanent audiovisual mod");
    }
  }
}

}  // namespace rulepack::compiler::unciv
