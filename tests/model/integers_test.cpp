// Integers are exact in all 64 bits.
#include "compiler/base/format.h"
#include "compiler/base/integer.h"
#include "compiler/base/text.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("exact arithmetic agrees with C++, and gives nothing past 64 bits") {
  const auto exact = [](std::int64_t number) {
    return Integer::of_bits(static_cast<std::uint64_t>(number), true);
  };
  for (const std::int64_t a : {-7, -1, 0, 3, 7}) {
    for (const std::int64_t b : {-7, -2, 1, 7}) {
      INFO(a << " and " << b);
      for (const auto& [name, result] :
           {std::pair('+', a + b), {'-', a - b}, {'*', a * b}, {'/', a / b}, {'%', a % b}})
        CHECK(calculate(name, exact(a), exact(b)) == exact(result));
      CHECK((exact(a) < exact(b)) == (a < b));
    }
  }
  const Integer most = Integer::parse("0xFFFFFFFFFFFFFFFF").value();
  CHECK(calculate('-', most, exact(1)).value().text() == "18446744073709551614");
  CHECK_FALSE(calculate('+', most, exact(1)));
  CHECK_FALSE(calculate('*', most, exact(-2)));
  CHECK_FALSE(Integer::parse("18446744073709551616"));
}

TEST_CASE("a check tells apart integers that are one double") {
  const Scratch scratch;
  const auto passes = [](const std::string& check, const std::string& rules) {
    const Words game = game_with(
        "",
        formatted(R"(lo: long; hi: long (check: "{}"); big: ulong; f: float; all: [long];)", check),
        rules);
    const Ran ran = run(Words{"check"} + game);
    REQUIRE(ran.err.empty() != contains(ran.err, "[failed-check]"));
    return ran.err.empty();
  };
  const std::string rules =
      "lo: 9007199254740993, hi: 9007199254740992, big: 18446744073709551615, f: 3.3, all: "
      "[9007199254740993]";
  for (const char* check : {"hi < lo", "lo - hi == 1", "lo == 9007199254740993",
                            "big > lo && big % 10 == 5", "-lo < -hi", "lo in all && !(hi in all)",
                            "f == 3 * 1.1 && f * 2 <= 6.6", "f < 3 * 1.1", "f * 1000000000 < lo"}) {
    INFO(check);
    CHECK(passes(check, rules));
  }
  for (const char* check : {"hi >= lo", "big + 1 > 0", "f == 3.31"}) {
    INFO(check);
    CHECK_FALSE(passes(check, rules));
  }
}

TEST_CASE("a bound of 2^53-1 is a bound like any other") {
  const Scratch scratch;
  const Words game = game_with("", R"(n: long (max: "9007199254740991");)", "n: 9007199254740990");
  for (const char* value : {"+= 5", "1e18", "9007199254740992"})
    CHECK(contains(
        run(Words{"check", write("m.yaml", formatted("name: M\nn: {}", value))} + game).err,
        "must be at most 9007199254740991"));
  CHECK(value_in(build(game + Words{write("m.yaml", "name: M\nn: -1e18")}), "n") ==
        R"("-1000000000000000000")");
}

TEST_CASE("a relative value is exact on a 64-bit integer, up to the limit of its type") {
  const Scratch scratch;
  const Words game =
      game_with("", "n: long; u: ulong;", "n: 9007199254740993, u: 18446744073709551614");
  const Pack pack = build(game + Words{write("m.yaml", "name: M\nn: += 10%\nu: += 1")});
  CHECK(value_in(pack, "n") == R"("9907919180215092")");
  CHECK(value_in(pack, "u") == R"("18446744073709551615")");
  CHECK(contains(run(Words{"check", write("m.yaml", "name: M\nu: += 2")} + game).err,
                 "would be 18446744073709551616 (18446744073709551614 += 2), but must be from 0 to "
                 "18446744073709551615"));
  CHECK(value_in(build(game + Words{write("m.yaml", "name: M\nn: -1e18")}), "n") ==
        R"("-1000000000000000000")");
}

}  // namespace rulepack::testing
