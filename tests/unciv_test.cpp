#include "compiler/base/compose.h"
#include "compiler/games/unciv/uniques.h"
#include "tests/support.h"

namespace rulepack::testing {
namespace {

const Words islets{"--baseline", "data/unciv/Islets"};

}  // namespace

TEST_CASE("a unique comes apart into form, parameters and modifiers") {
  const compiler::unciv::Unique unique(
      "[+1 Gold] from [non-[Farm]] tiles <at war> <after [3] turns>");
  CHECK(unique.form == "[] from [] tiles");
  CHECK(unique.parameters == Words{"+1 Gold", "non-[Farm]"});
  CHECK(unique.modifiers == Words{"at war", "after [3] turns"});
}

TEST_CASE("values bind as libGDX binds them") {
  const Scratch scratch;
  write(
      "m/Terrains.json",
      R"([{name: Bog, type: Land, weight: -2.9, movementCost: "3", food: " 0.5f ", impassable: 1, unbuildable: "TRUE", gold: {value: 2}}])");
  const Pack pack = build(islets + Words{"m"});
  for (const auto& [field, value] : {std::pair("weight", "-2"),
                                     {"movementCost", "3"},
                                     {"food", "0.5"},
                                     {"impassable", "false"},
                                     {"unbuildable", "true"},
                                     {"gold", "2"}}) {
    CHECK(value_in(pack, std::string("terrains.Bog.") + field) == value);
  }
}

TEST_CASE("line ends do not matter, and a count of 0 needs no known name") {
  const Scratch scratch;
  Words hashes;
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    write("m/jsons/Buildings.json",
          compiler::compose(
              R"([{{name: Hut, cost: 9{0}quote: "One{0}two", specialistSlots: {{Bard: 0}}, )"
              R"(uniques: ["Consumes [0] [Oil]"]}}])",
              end));
    hashes.push_back(build(islets + Words{"m", "--strict"}).ruleset_hash().hex());
  }
  CHECK(hashes == Words(3, hashes.front()));
}

TEST_CASE("removal filters match as in the game, and a returning entry goes last") {
  const Scratch scratch;
  write("a/Units.json",
        "[{name: Brave, unitType: Walker, strength: 6, replaces: Clubman, uniqueTo: X}\n{name: "
        "Sling, unitType: Walker, strength: 1, rangedStrength: 4}]");
  write("b/ModOptions.json", R"({unitsToRemove: [Clubman, "{Land} {non-[Melee]} {Military}"]})");
  write("b/Units.json", "[{name: Clubman, unitType: Walker}]");
  const Pack pack = build(islets + Words{"a", "b"});
  CHECK(value_in(pack, "units.Brave") + value_in(pack, "units.Sling") == "nullnull");
  CHECK(value_in(pack, "units.Clubman.position") == "4");
  CHECK(value_in(pack, "units.Voyager.position") == "0");
}

TEST_CASE("a building's cost follows its latest tech, after the last mod") {
  const Scratch scratch;
  CHECK(value_in(build(islets), "buildings.Storehouse.cost") == "40");
  write("m/Techs.json",
        "[{era: Dawn, buildingCost: 55, techs: [{name: Tilling, row: 1}]}\n{era: Dawn, "
        "columnNumber: 1, wonderCost: 200, techs: [{name: Art, row: 1}]}]");
  write(
      "m/Buildings.json",
      R"([{name: Idol, isWonder: true, requiredTech: Tilling, uniques: ["Only available <after discovering [Art]>"]}])");
  const Pack pack = build(islets + Words{"m"});
  CHECK(value_in(pack, "buildings.Storehouse.cost") == "55");
  CHECK(value_in(pack, "buildings.Idol.cost") == "200");
}

TEST_CASE("a redefined branch takes its old policies with it") {
  const Scratch scratch;
  write("a/Policies.json",
        "[{name: Lore, era: Dawn, policies: [{name: Songs, row: 1}, {name: Lore Complete}]}]");
  write("b/Policies.json",
        "[{name: Lore, era: Dawn, policies: [{name: Tales, row: 1}, {name: Lore Complete}]}]");
  const Pack pack = build(islets + Words{"a", "b"});
  CHECK(value_in(pack, "policies.Songs") == "null");
  CHECK(value_in(pack, "policies.Tales.requires") == R"(["Lore"])");
}

TEST_CASE("constants merge where they differ from the default, and tilesets by key") {
  const Scratch scratch;
  write("a/ModOptions.json", "{constants: {cityWorkRange: 4, pantheonBase: 7}}");
  write("b/ModOptions.json", "{constants: {cityWorkRange: 3, pantheonBase: 8}}");
  write("b/TileSets/AtollConfig.json", "{ruleVariants: {Dune: [Sand]}}");
  const Pack pack = build(islets + Words{"a", "b"});
  CHECK(value_in(pack, "modOptions.constants.cityWorkRange") +
            value_in(pack, "modOptions.constants.pantheonBase") ==
        "48");
  CHECK(value_in(pack, "tileSets.Atoll.ruleVariants") ==
        R"({"Dune":["Sand"],"Meadow+Grove":["Meadow","Palms"]})");
  CHECK(value_in(pack, "tileSets.Atoll.fallbackTileSet") == R"("FantasyHex")");
}

TEST_CASE("a base ruleset keeps only what falls back") {
  const Scratch scratch;
  write("base/ModOptions.json", "{isBaseRuleset: true}");
  write("base/Terrains.json", "[{name: Ice, type: Land}]");
  write("base/Units.json",
        R"([{name: Warrior, unitType: Walker, uniques: ["Founds a new city"]}])");
  write("base/Eras.json", "[{name: Frost}]");
  const Pack pack = build(islets + Words{"base"});
  CHECK(value_in(pack, "terrains.Meadow") + value_in(pack, "techs") == "nullnull");
  CHECK(value_in(pack, R"(ruins["a chest"].weight)") == "3");
  CHECK(value_in(pack, "tileSets.Atoll") != "null");
  write("base/Ruins.json", "[]");
  CHECK(value_in(build(islets + Words{"base"}), "ruins") == "null");
}

}  // namespace rulepack::testing
