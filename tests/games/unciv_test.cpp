#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/games/unciv/uniques.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

const Words islets{"--baseline", "data/unciv/Islets"};

// Only the list of uniques can tell that "Gain [some] [Gold]" is wrong.
void require_bad_amount(const Words& words) {
  const Ran ran = run(words);
  INFO(ran.err);
  REQUIRE(ran.status == 1);
  REQUIRE(compiler::contains(ran.err,
                             "m/jsons/Buildings.json:1:40: error: buildings.Hut.uniques[0] has "
                             "\"some\", which is not a whole number [game-refuses]"));
}

}  // namespace

TEST_CASE("a unique comes apart into form, parameters and modifiers") {
  const compiler::unciv::Unique unique(
      "[+1 Gold] from [non-[Farm]] tiles <at war> <after [3] turns>");
  CHECK(unique.form == "[] from [] tiles");
  using Views = std::vector<std::string_view>;
  CHECK(unique.parameters == Views{"+1 Gold", "non-[Farm]"});
  CHECK(unique.modifiers == Views{"at war", "after [3] turns"});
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
          compiler::formatted(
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

TEST_CASE("the list of uniques is found in the game's checkout, or named in rulepack.yaml") {
  const Scratch scratch;
  std::filesystem::create_directories("game/assets");
  std::filesystem::copy("data/unciv/Islets/jsons", "game/assets/Islets",
                        std::filesystem::copy_options::recursive);
  write("m/jsons/Buildings.json", R"([{name: Hut, cost: 5, uniques: ["Gain [some] [Gold]"]}])");
  const Words check{"check", "--baseline", "game/assets/Islets", "m"};
  CHECK(output_of(check).find("--uniques") != std::string::npos);
  write("rulepack.yaml", "uniques: data/unciv/uniques.md");
  require_bad_amount(check);
  write("game/docs/Modders/uniques.md", read("data/unciv/uniques.md"));
  require_bad_amount(check + Words{"--no-config"});
}

TEST_CASE("a fault that a pack already has does not stop it from being a baseline") {
  const Scratch scratch;
  write("m/jsons/Buildings.json", R"([{name: Hut, cost: 5, uniques: ["Gain [some] [Gold]"]}])");
  build(islets + Words{"m"}, "old.rulepack");
  const Words check{"check", "--baseline", "old.rulepack", "--uniques", "data/unciv/uniques.md"};
  CHECK(run(check + Words{"data/unciv/mods/Mangroves"}).status == 0);
  require_bad_amount(check + Words{"m"});
}

TEST_CASE("mods and packs become folders that give the same ruleset") {
  const Scratch scratch;
  write("lore/jsons/Policies.json",
        "[{name: Lore, era: Dawn, policies: [{name: Songs, row: 1, requires: []}, {name: Lore "
        "Complete}]}]");
  write(
      "lore/jsons/Eras.json",
      "[{name: Dawn, startingMilitaryUnit: Clubman}, {name: Noon, startingMilitaryUnit: Clubman}]");
  write("lore/jsons/Religions.json", "[Tides]");
  write("lore/jsons/Units.json", "[{name: Walker, unitType: Walker}]");
  build(islets + Words{"lore"}, "lore.rulepack");
  write("patch.yaml", R"(name: Patch
$mode: edit
units: {Walker: null, Clubman: {strength: += 1}}
eras: {Noon: {startingGold: 9}}
techs: {Tilling: {cost: 25}}
religions: {remove: [Tides], add: [Winds]}
tileSets: {Atoll: {fallbackTileSet: null}}
modOptions: {constants: {cityWorkRange: 4}})");
  write("base/jsons/ModOptions.json", "{isBaseRuleset: true, tileset: Atoll}");
  write("base/jsons/Terrains.json", "[{name: Ice, type: Land}]");
  write("base/jsons/Units.json",
        R"([{name: Warrior, unitType: Walker, uniques: ["Founds a new city"]}])");
  write("base/jsons/Eras.json", "[{name: Frost}]");
  write("base/jsons/Ruins.json", "[]");
  build(islets + Words{"base"}, "base.rulepack");

  const auto round_trip = [](const Words& baseline, const Words& inputs) {
    std::filesystem::remove_all("out");
    output_of(Words{"convert", "--to", "unciv", "-o", "out"} + baseline + inputs);
    return build(baseline + Words{"out"}).ruleset_hash();
  };
  for (const Words& mods : {Words{"lore", "data/unciv/mods/Mangroves"}, Words{"base"}, Words{}}) {
    const Hash direct = build(islets + mods, "direct.rulepack").ruleset_hash();
    CHECK(round_trip(islets, {"direct.rulepack"}) == direct);
    if (!mods.empty()) CHECK(round_trip(islets, mods) == direct);
  }
  const Words on_lore{"--baseline", "lore.rulepack"};
  CHECK(round_trip(on_lore, {"patch.yaml"}) == build(on_lore + Words{"patch.yaml"}).ruleset_hash());
  // The name alone would also remove every unit of the type Walker.
  CHECK(read("out/jsons/ModOptions.json").find("{Walker} {non-[Clubman]}") != std::string::npos);
}

}  // namespace rulepack::testing
