#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

Pack with_yaml(const std::string& text, const Words& game = {}) {
  return build(game + Words{write("mod.yaml", "name: Trial\n" + text)});
}

}  // namespace

TEST_CASE("an entry beats a list, which beats all, in any order") {
  const Scratch scratch;
  Words lines{"  all: {sight: 3, strength: += 1}\n", "  scout, Tank: {sight: 4}\n",
              "  scout: {sight: 5}\n"};
  do {
    const Pack pack = with_yaml("units:\n" + lines[0] + lines[1] + lines[2]);
    CHECK(value_in(pack, "units.scout.sight") + value_in(pack, "units.tank.sight") +
              value_in(pack, "units.worker.sight") ==
          "543");
    CHECK(value_in(pack, "units.scout.strength") == "5");
    CHECK(value_in(pack, "units.worker.strength") == "null");
  } while (std::ranges::next_permutation(lines).found);
}

TEST_CASE("a field's type decides what a plain scalar is") {
  const Scratch scratch;
  const Pack pack = with_yaml(
      "units: {scout: {name: No, cost: 010}, bomber: {range: 12}}\nvictories: {concord: "
      "off}\ncivs: {rome: {cityNames: [1.50]}}");
  CHECK(value_in(pack, "units.scout.name") == R"("No")");
  CHECK(value_in(pack, "units.scout.cost") == "10");
  CHECK(value_in(pack, "victories.concord") == "false");
  CHECK(value_in(pack, "civs.rome.cityNames") == R"(["1.50"])");
}

TEST_CASE("extend adds, removes and resets, and positions leave gaps") {
  const Scratch scratch;
  const Pack pack = with_yaml(
      "creatures: {warden: null, goblin: {reach: null}, newt: {health: null}, zombie: {name: Z}, "
      "ant: {name: A}}\n"
      "treasures: {penny: {weight: += 10%}}",
      dungeon_game);
  CHECK(value_in(pack, "creatures.warden") == "null");
  CHECK(value_in(pack, "creatures.goblin.reach") == "null");
  CHECK(value_in(pack, "creatures.newt.health") == "8");
  CHECK(value_in(pack, "creatures.zombie.turn") + value_in(pack, "creatures.ant.turn") == "34");
  CHECK(value_in(pack, "treasures.penny.weight") == "0.011");
}

TEST_CASE("replace starts an entry afresh, in its own position") {
  const Scratch scratch;
  const Pack pack = with_yaml("terrains: {Meadow: {type: Land, gold: 1}, all: {weight: 3}}",
                              {"--baseline", "data/unciv/Islets"});
  CHECK(value_in(pack, "terrains.Meadow.food") + value_in(pack, "terrains.Meadow.position") ==
        "01");
  CHECK(value_in(pack, "terrains.Dune.production") + value_in(pack, "terrains.Dune.weight") ==
        "13");
}

TEST_CASE("references are checked only after the last mod") {
  const Scratch scratch;
  const Words mods{write("a.yaml", "name: A\ncreatures: {newt: {loot: [egg]}}"),
                   write("b.yaml", "name: B\ntreasures: {egg: {}}")};
  CHECK(run(Words{"check", mods[0]} + dungeon_game).status == 1);
  CHECK(run(Words{"check"} + mods + dungeon_game).status == 0);
}

TEST_CASE("a dump or a pack is a baseline") {
  const Scratch scratch;
  const Pack pack = build(dungeon_game + Words{"data/dungeon/mods/deep-frost.yaml"}, "a.rulepack");
  write("a.json", output_of({"dump", "a.rulepack"}));
  CHECK(build({"--baseline", "a.rulepack"}).ruleset_hash() == pack.ruleset_hash());
  CHECK(build({"--game", "data/dungeon/dungeon.fbs", "--baseline", "a.json"}).ruleset_hash() ==
        pack.ruleset_hash());
}

TEST_CASE("a pack of any game converts to a mod that gives it again") {
  const Scratch scratch;
  const std::vector<std::pair<Words, Words>> cases{
      {{}, {"data/tessera4x/mods/river-kings.yaml", "data/tessera4x/mods/age-of-sail.json"}},
      {dungeon_game,
       {"data/dungeon/mods/deep-frost.yaml",
        write("ant.yaml", "name: Ant\ncreatures: {ant: {name: Ant}}")}},
      {{"--baseline", "data/resources/catalogue"}, {"data/resources/mods/tin-boom.yaml"}},
      {{"--baseline", "data/unciv/Islets"}, {"data/unciv/mods/Mangroves"}}};
  for (const auto& [game, mods] : cases) {
    const Pack pack = build(game + mods, "stack.rulepack");
    output_of({"convert", "stack.rulepack", "-o", "one.yaml"});
    CHECK(build(game + Words{"one.yaml"}).ruleset_hash() == pack.ruleset_hash());
  }
}

TEST_CASE("a pack that only claims to be of a built-in game never reaches that game's code") {
  const Scratch scratch;
  write("fake.fbs",
        R"(include "attributes.fbs"; table R (game: "tessera4x") { size: int; } root_type R;)");
  build({"--game", "fake.fbs", "--baseline", write("base.yaml", "{game: tessera4x, rules: {}}"),
         write("m.yaml", "{name: M, size: 2}")});
  CHECK(run({"convert", "out.rulepack", "--to", "json"}).status == 1);
  CHECK(run({"check", "--baseline", "out.rulepack"}).status == 1);
}

TEST_CASE("a starting mod changes nothing, even with every line switched on") {
  const Scratch scratch;
  for (const Words& game : {Words(), dungeon_game, Words{"--baseline", "data/unciv/Islets"}}) {
    std::string text = output_of(Words{"new"} + game);
    const Pack plain = build(game + Words{write("mod.yaml", text)});
    CHECK(plain.ruleset_hash() == plain.baseline_hash());
    const std::size_t size = text.size();
    for (std::size_t at = 0; (at = text.find("\n  # ", at)) != std::string::npos;)
      text.erase(at + 3, 2);
    CHECK(text.size() < size);
    CHECK(build(game + Words{write("mod.yaml", text)}).ruleset_hash() == plain.baseline_hash());
  }
}

TEST_CASE("an item to remove may name entries of a collection inside it") {
  const Scratch scratch;
  const Words game =
      game_with("table Cost { id: string (key); value: int; } table Recipe { costs: [Cost]; }",
                "recipes: [Recipe];", "recipes: [{costs: {wood: 1}}, {costs: {ore: 2}}]");
  CHECK(value_in(build(game +
                       Words{write("m.yaml", "name: M\nrecipes: {remove: [{costs: {wood: 1}}]}")}),
                 "recipes") == R"([{"costs":{"ore":2}}])");
}

}  // namespace rulepack::testing
