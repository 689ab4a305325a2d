#include "tests/fuzz/random_mods.h"

#include "tests/fuzz/targets.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {

TEST_CASE("the fuzzer's random mods are often valid and often not, and its promises hold") {
  const FuzzTarget& target = *std::ranges::find(fuzz_targets(), "schema", &FuzzTarget::name);
  Dice dice(1);
  int built = 0;
  for (int round = 0; round < 60; ++round) {
    std::string choices(dice.below(400), '\0');
    for (char& choice : choices) choice = static_cast<char>(dice.below(256));
    if (compiler::build({.mods = {"a.yaml"},
                         .game = "game.fbs",
                         .baseline = "base.yaml",
                         .files = random_mods(choices)})
            .pack)
      ++built;
    INFO(round);
    CHECK_NOTHROW(target.run(choices));
  }
  CHECK((built >= 6 && built <= 54));
}

}  // namespace rulepack::testing
