// The schema's rules about a finished ruleset.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("attributes on a key bind the ids") {
  const Scratch scratch;
  const Words game = game_with(
      R"(table A { id: string (key, max_length: "4"); } table B { id: string (key, ref: "as"); value: int; })",
      R"(as: [A] (mods: "extend"); bs: [B] (mods: "extend");)", "as: {ant: {}}");
  const Ran ran =
      run(Words{"check", write("m.yaml", "{name: M, as: {antelope: {}}, bs: {ant: 1, bee: 2}}")} +
          game);
  CHECK(contains(ran.err, "as.antelope has too long an id"));
  CHECK(contains(ran.err, R"(bs.bee names "bee", which is not in as)"));
}

TEST_CASE("a check follows CEL's rules") {
  const Scratch scratch;
  write("base.yaml",
        "{n: 7, f: 0.1, e: b, text: é, list: [1, 2], rows: {r: {to: s}, s: {cost: 3}}}");
  const auto status_of = [](std::string_view check) {
    return run({"check", "--baseline", "base.yaml", "--game",
                write("g.fbs", formatted(R"(include "attributes.fbs"; enum E: byte {{ a, b }}
        table Row (check: "id == 's' || to.cost == 3") {{ id: string (key); to: string (ref: "rows"); cost: int; }}
        table G (check: "{}") {{ n: int; f: float; e: E; text: string; list: [int]; none: [int]; maybe: int = null; rows: [Row]; }}
        root_type G;)",
                                         check))})
        .err;
  };
  for (const char* check :
       {"n / 2 == 3 && -n % 4 == -3 && n / 2.0 == 3.5", "1 + 2 * 3 == n", "f == 0.1 && f in [0.1]",
        "e == 'b' && e != 'a'", "size(text) == 1 && size(none) == 0",
        "2 in list && !(3 in list) && 'r' in rows", "maybe > 1 && false", "!has(maybe) && has(n)",
        "n > 7 ? false : n >= 7", "true || n / 0 == 1"}) {
    INFO(check);
    CHECK(status_of(check).empty());
  }
  for (const char* check : {"n < 7", "n / 0 == 0", "n * 18446744073709551615 > 0", "1 in none",
                            "has(maybe)", "false && maybe > 1"}) {
    INFO(check);
    CHECK(contains(status_of(check), "[failed-check]"));
  }
  write("own.fbs",
        R"(attribute "check"; table G { n: int (check: "the studio's own"); } root_type G;)");
  output_of({"check", "--game", "own.fbs", "--baseline", write("own.yaml", "n: 1")});
}

TEST_CASE("a check may read an item of a list, and passes if there is no such item") {
  const Scratch scratch;
  const auto errors_for = [](const std::string& range) {
    return run(Words{"check"} +
               game_with("", R"(range: [int] (check: "range[0] <= range[1]");)", "range: " + range))
        .err;
  };
  CHECK(errors_for("[1, 2]").empty());
  CHECK(errors_for("[3]").empty());
  CHECK(contains(errors_for("[3, 2]"), "fails the check range[0] <= range[1]: range is [3,2]"));
}

TEST_CASE("a product of floats is compared as the decimals that were written") {
  const Scratch scratch;
  const auto status_with = [](const std::string& product) {
    return run(Words{"check"} + game_with("",
                                          R"(a: int; b: float; c: float (check: "c == a * b");)",
                                          "a: 3, b: 1.1, c: " + product))
        .status;
  };
  CHECK(status_with("3.3") == 0);
  CHECK(status_with("3.30001") == 1);
}

}  // namespace rulepack::testing
