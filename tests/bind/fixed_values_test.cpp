// What a mod cannot change by going around it, and what null does not create.
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

Words guarded_game() {
  return game_with(
      "table Lock { level: int (fixed); food: int; } table Free { food: int; } union Power { Lock, "
      "Free }"
      "table Item { id: string (key); boss: bool (fixed); price: int; lock: Lock; power: Power; }",
      R"(items: [Item] (mods: "extend");)",
      "items: {king: {boss: true, lock: {level: 3}}, mage: {power: {Lock: {level: 1}}}, "
      "rat: {price: 2, lock: {food: 1}}, bat: {}}");
}

std::string mod_of_items(const std::string& items) {
  return write("m.yaml", "name: M\nitems: {" + items + "}");
}

}  // namespace

TEST_CASE("a copy that replaces an entry keeps that entry's fixed values") {
  const Scratch scratch;
  CHECK(value_in(build(guarded_game() + Words{mod_of_items("king: {$mode: replace, $from: rat}")}),
                 "items.king") == R"({"boss":true,"lock":{"food":1,"level":3},"price":2})");
}

TEST_CASE("a table with a fixed value can go only with its whole entry") {
  const Scratch scratch;
  for (const char* items :
       {"king: {lock: null}", "king: {$mode: replace}", "king: {$mode: replace, $from: bat}",
        "mage: {power: {Free: {}}}", "prince: {$from: king, lock: null}"}) {
    INFO(items);
    CHECK(compiler::contains(run(Words{"check", mod_of_items(items)} + guarded_game()).err,
                             "[fixed-field]"));
  }
  build(guarded_game() + Words{mod_of_items("king: null, rat: {lock: null}")});
}

TEST_CASE("null inside a table that is absent creates nothing") {
  const Scratch scratch;
  const Hash unchanged = build(guarded_game()).ruleset_hash();
  CHECK(build(guarded_game() + Words{mod_of_items("bat: {lock: {food: null}}")}).ruleset_hash() ==
        unchanged);
  CHECK(value_in(build(guarded_game() + Words{mod_of_items("bat: {power: {Free: {food: null}}}")}),
                 "items.bat.power") == R"({"Free":{"food":0}})");
  CHECK(build(guarded_game() + Words{mod_of_items("bat: {lock: {}}")}).ruleset_hash() != unchanged);
  CHECK(run(Words{"check", mod_of_items("bat: {lock: {fod: null}}")} + guarded_game()).status == 1);
}

}  // namespace rulepack::testing
