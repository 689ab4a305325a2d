// Fields with `derive` follow the values that they are made of, on every way to a pack.
#include <map>

#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

Words forge_game() {
  return game_with(R"fbs(
      enum Rank: byte { common, elite }
      table Blow { low: int; high: int; mean: float (derive: "(low + high) / 2.0"); }
      table Arm {
        id: string (key); damage: int; speed: float; bonus: int = null; blows: [Blow];
        upgrade: string (ref: "arms");
        gain: int = null (derive: "upgrade.dps - dps");
        rank: Rank (derive: "dps >= 20 ? 'elite' : 'common'");
        dps: short (derive: "damage * speed", max: "1000");
        total: int = null (derive: "damage / bonus");
        label: string (derive: "id + ' (' + rank + ')'");
      })fbs",
                   R"fbs(arms: [Arm] (mods: "extend"); count: int (derive: "size(arms)");)fbs",
                   "arms: {axe: {damage: 5, speed: 1.5, upgrade: maul, blows: [{low: 1, high: 2}]},"
                   " maul: {damage: 10, speed: 1}}");
}

}  // namespace

TEST_CASE("derived fields read each other, other entries and list items, in any order") {
  const Scratch scratch;
  const Pack base = build(forge_game());
  CHECK(
      value_in(base, "arms.axe") ==
      R"x({"blows":[{"high":2,"low":1,"mean":1.5}],"damage":5,"dps":8,"gain":2,"label":"axe (common)","rank":"common","speed":1.5,"upgrade":"maul"})x");
  const Pack modded =
      build(forge_game() + Words{mod_with("arms: {maul: {speed: += 2}, club: {}}")});
  CHECK(value_in(modded, "arms.axe.gain") == "22");
  CHECK(value_in(modded, "arms.maul.label") == "\"maul (elite)\"");
  CHECK(value_in(modded, "count") == "3");
}

TEST_CASE("a pack as the baseline, convert and a workbook all give the same derived values") {
  const Scratch scratch;
  build(forge_game(), "base.rulepack");
  const std::string mod = mod_with(
      "arms: {maul: {damage: 30}, pick: {$from: axe, speed: 4, blows: {add: [{low: 4, high: "
      "4}]}}}");
  const Hash wanted = build(forge_game() + Words{mod}, "modded.rulepack").ruleset_hash();
  CHECK(build({"--baseline", "base.rulepack", mod}).ruleset_hash() == wanted);
  output_of({"convert", "modded.rulepack", "-o", "again.yaml"});
  CHECK_FALSE(contains(read("again.yaml"), "dps"));
  output_of({"dump", "modded.rulepack", "-o", "all.xlsx"});
  for (const char* again : {"again.yaml", "all.xlsx"})
    CHECK(build(forge_game() + Words{again, "--strict"}).ruleset_hash() == wanted);
}

TEST_CASE("a mod may repeat a derived value, but not change it") {
  const Scratch scratch;
  const auto check = [](const std::string& arms) {
    return codes_of(Words{"check", mod_with("arms: {" + arms + "}")} + forge_game());
  };
  CHECK(check("axe: {speed: 2, dps: 10}").empty());
  CHECK(check("axe: {speed: 2, dps: 8}").empty());
  CHECK(check("club: {damage: 1, speed: 1, dps: 1}, pike: {$from: club, speed: 3}").empty());
  for (const char* arms :
       {"axe: {dps: 99}", "axe: {gain: null}", "club: {dps: 3}", "axe: {blows: [{mean: 7}]}"})
    CHECK(check(arms) == "fixed-field");
  CHECK(check("axe: {bonus: 0}") == "failed-check");
  CHECK(check("axe: {damage: 900}") == "out-of-range");
  CHECK(check("axe: {damage: 90000}") == "failed-check");
}

TEST_CASE("two mods that write the same list agree, although its items have derived fields") {
  const Scratch scratch;
  const std::string changes = "arms: {axe: {blows: [{low: 2, high: 4}]}}";
  CHECK(codes_of(Words{"check", mod_with(changes, "a.yaml"), mod_with(changes, "b.yaml")} +
                 forge_game())
            .empty());
}

TEST_CASE("derived fields keep to unique, to line and to the size of a mod") {
  const Scratch scratch;
  const Words game = game_with(
      R"(table Hit { d: int; twice: int (derive: "d * 2"); }
         table Note { id: string (key); of: string (ref: "notes"); text: string; copy: string (line, derive: "of.text"); })",
      R"(hits: [Hit] (unique); notes: [Note] (mods: "extend");)",
      "hits: [{d: 1}], notes: {a: {text: A, of: a}}");
  CHECK(value_in(build(game + Words{mod_with("hits: {add: [{d: 1}]}")}), "hits") ==
        R"([{"d":1,"twice":2}])");
  CHECK(codes_of(Words{"check", mod_with(R"(notes: {a: {text: "x\ny"}})")} + game) ==
        "out-of-range");
  std::string notes = "notes: {a: {text: " + std::string(1 << 20, 'x') + "}";
  for (int i = 0; i < 300; ++i) notes += ", n" + std::to_string(i) + ": {of: a}";
  CHECK(codes_of(Words{"check", mod_with(notes + "}")} + game) == "too-large");
}

TEST_CASE("a baseline that disagrees with a formula gets a warning, and the formula wins") {
  const Scratch scratch;
  const Words game = game_with("", R"(a: int; b: int (derive: "a + 1");)", "a: 1, b: 7");
  CHECK(codes_of(Words{"check"} + game) == "doubtful-value");
  CHECK(value_in(build(game), "b") == "2");
}

TEST_CASE("a formula that cannot work is an error in the schema") {
  const Scratch scratch;
  for (const auto& [fields, words] : std::map<std::string, std::string>{
           {R"(a: int (derive: "b"); b: int (derive: "c"); c: int (derive: "a");)",
            "through b and c"},
           {R"(a: int (derive: "a + 1");)", "derived from itself"},
           {R"(a: int (derive: "'x'");)", "must give a number"},
           {R"(a: [int] (derive: "1");)", "only for a scalar or text"},
           {R"(a: int (derive: "1", fixed);)", "cannot also be fixed"}}) {
    INFO(fields);
    CHECK(contains(run(Words{"check"} + game_with("", fields, "")).err, words));
  }
}

TEST_CASE("a schema that declares one of the newer attributes itself keeps its own meaning") {
  const Scratch scratch;
  const Words game =
      game_with(R"(attribute "derive"; attribute "json"; attribute "also"; attribute "made_of";)",
                R"(a: int (derive: "Hash", json, also: "b", made_of: "wood");)", "a: 3");
  CHECK(value_in(build(game), "a") == "3");
  CHECK(codes_of(Words{"check", mod_with("b: 1")} + game) == "unknown-field");
}

}  // namespace rulepack::testing
