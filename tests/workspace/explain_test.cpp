// The history of one value.
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("explain takes a path as diff printed it") {
  const Scratch scratch;
  build(dungeon_game +
        Words{write("m.yaml",
                    R"({name: M, treasures: {"a\tb": {price: 4}, "c\u202Ed": {price: 5}}})")});
  CHECK(contains(output_of({"explain", "out.rulepack", R"(treasures["a\u0009b"].price)"}), "is 4"));
  CHECK(contains(output_of({"explain", "out.rulepack", R"(treasures.c\u202ed.price)"}), "is 5"));
}

TEST_CASE("explain takes a path that goes on inside an item of a list") {
  const Scratch scratch;
  build(
      game_with("table Hit { damage: int; }", "hits: [Hit];", "hits: [{damage: 6}, {damage: 4}]") +
      Words{write("m.yaml", "name: M\nhits: {remove: {damage: 6}}")});
  CHECK(output_of({"explain", "out.rulepack", "hits[0].damage"}) ==
        "hits[0].damage is 4\n  in the baseline: 6\n  after M: 4\n");
  CHECK(contains(run({"explain", "out.rulepack", "hits[2].damage"}).err,
                 "hits has only 2 items, numbered from 0"));
  CHECK(
      contains(run({"explain", "out.rulepack", "hits[0].damgae"}).err, R"(did you mean "damage")"));
  CHECK(contains(run({"explain", "out.rulepack", "hits[x]"}).err, "a path reads"));
}

}  // namespace rulepack::testing
