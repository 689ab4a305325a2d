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

}  // namespace rulepack::testing
