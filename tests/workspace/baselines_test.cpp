// The ways of naming a baseline, and updates to one.
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("old packs serve after a field is deprecated, and --since sees past their mods") {
  const Scratch scratch;
  const std::string mod = write("m.yaml", "{name: M, size: 5}");
  build(game_with("", "size: int; colour: int;", "size: 1, colour: 2") + Words{mod},
        "old.rulepack");
  const Words game = game_with("", "size: int; colour: int (deprecated);", "size: 1");
  output_of(
      Words{"check", mod, "--since", "old.rulepack", "--strict", "--allow", "outdates-saves"} +
      game);
  const Words on_pack{game[0], game[1], "--baseline", "old.rulepack"};
  const Pack pack = build(on_pack + Words{write("n.yaml", "{name: N, size: += 1}"), "--strict"});
  output_of(Words{"reproduce", pack.portable_stamp(), "-o", "b.rulepack"} + on_pack);
  CHECK(value_in(pack, "size") == "6");
}

TEST_CASE("baselines can be named and compared") {
  const Scratch scratch;
  const std::string hash =
      build({write("m.yaml", "{name: M, units: {scout: {cost: 30}}}")}).baseline_hash().hex();
  write("newer.json", output_of({"dump", "out.rulepack"}));
  for (const std::string& older : {std::string("built-in"), hash.substr(0, 8)})
    CHECK(contains(run({"check", "m.yaml", "--baseline", "newer.json", "--since", older}).err,
                   "from 25 to 30"));
  output_of({"diff", hash, "newer.json", "-o", "diff.md", "--format", "markdown", "--strict"});
  CHECK(contains(read("diff.md"), "| units.scout.cost | 25 | 30"));
}

TEST_CASE("a baseline's own warnings count neither for one mod nor for a batch") {
  const Scratch scratch;
  write(
      "cat/resources.json",
      R"({"luxury": [{"id": "jade", "name": "Jade", "quantity_range": [1, 2], "quality_range": [1, 2]}]})");
  const Words strict{"check", "--baseline", "cat", "--strict"};
  const Ran alone = run(strict);
  CHECK(alone.status == 1);
  CHECK(contains(alone.err, "[category-rule]"));
  output_of(strict + Words{write("mods/m.yaml", "name: M")});
  output_of(strict + Words{"--each", "mods"});
}

}  // namespace rulepack::testing
