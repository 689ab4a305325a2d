// The entries of a large pack stay in it until they are needed, and nobody can tell.
#include "compiler/host/disk.h"
#include "compiler/language/names.h"
#include "compiler/model/canonical.h"
#include "compiler/workspace/operations.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

// Collections of each kind that the decoder treats differently, all large enough to stay packed.
Words large_game(const std::string& odd_ids = "") {
  std::string items = odd_ids;
  std::string levels;
  std::string lists;
  for (int i = 0; i < 300; ++i) {
    items +=
        formatted("item{0}: {{name: Thing {0}, price: {0}, next: item{1}, stock: {{s{0}: 1}}}}, ",
                  i, (i + 1) % 300);
    levels += formatted("{0}: {{xp: {0}}}, ", i * 7 - 100);
    lists += formatted("l{}: [{}], ", i, i % 2 == 0 ? "" : "a");
  }
  return game_with(
      R"(table Count { id: string (key); value: int; }
        table Item { id: string (key); name: string (cosmetic); price: int; order: int (position);
                     next: string (ref: "items"); stock: [Count]; }
        table Level { id: int (key); xp: long; }
        table List { id: string (key); value: [string]; })",
      R"(items: [Item] (mods: "extend"); levels: [Level] (mods: "extend"); lists: [List] (mods: "extend");)",
      formatted("items: {{{}}}, levels: {{{}}}, lists: {{{}}}", items, levels, lists));
}

}  // namespace

TEST_CASE("a mod gives the same bytes on a large pack as on the pack's source") {
  const Scratch scratch;
  for (const char* odd_ids : {"", "😀: {}, \uFB33: {}, "}) {
    const Words game = large_game(odd_ids);
    const Pack base = build(game, "base.rulepack");
    CHECK(base.ruleset_hash() == Hash::of(output_of({"dump", "--canonical", "base.rulepack"})));
    CHECK(base.gameplay_hash() ==
          Hash::of(output_of({"dump", "--canonical", "--gameplay", "base.rulepack"})));
    for (const char* rules :
         {"items: {Thing 17: {price: += 1}, lantern: {}}", "items: {all: {name: Same}}",
          "levels: {-93: {xp: 1}, 8: {xp: 2}, 5: null}", "lists: {l2: {add: [b]}, l3: []}"}) {
      INFO(rules);
      write("m.yaml", formatted("name: M\n{}", rules));
      const Pack pack = build({"--baseline", "base.rulepack", "m.yaml"}, "m.rulepack");
      CHECK(pack.bytes() == build(game + Words{"m.yaml"}).bytes());
      CHECK(output_of({"stamp", "--portable", "--baseline", "base.rulepack", "m.yaml"}) ==
            pack.portable_stamp() + '\n');
      const auto changes = [](const Words& words) {
        return Json::parse(output_of(Words{"diff", "--format", "json"} + words))["changes"];
      };
      CHECK(changes({"--baseline", "base.rulepack", "m.yaml"}) ==
            changes({"base.rulepack", "m.rulepack"}));
    }
  }
}

TEST_CASE("a mod that removes an entry has the untouched entries of a pack checked") {
  const Scratch scratch;
  build(large_game(), "base.rulepack");
  CHECK(contains(run({"check", "--baseline", "base.rulepack",
                      write("m.yaml", "name: M\nitems: {item200: null}")})
                     .err,
                 R"(items.item199.next names "item200", which a mod removes)"));
}

// Entries that stay packed are decoded again with no checks, so the first reading must catch all.
TEST_CASE(
    "a changed byte among packed entries is caught when the pack is opened, or changes no rule") {
  const Scratch scratch;
  const Pack good = build(large_game());
  const Unpacked original(good, "");
  const std::string rules = document_of("g", original.rules(), {.indented = true});
  Dice dice(3);
  int caught = 0;
  for (int round = 0; round < 60; ++round) {
    std::string changed(good.bytes());
    changed[changed.size() - 17 - dice.below(changed.size() / 2)] ^= 4;
    std::optional<Unpacked> unpacked;
    if (Report().attempt([&] { unpacked.emplace(adopt_pack(resealed(changed), ""), ""); })) {
      REQUIRE(document_of("g", unpacked->rules(), {.indented = true}) == rules);
    } else {
      ++caught;
    }
  }
  CHECK(caught > 30);
}

TEST_CASE("building a small mod keeps only the leaves of a pack that the mod touches") {
  const Scratch scratch;
  build(large_game(), "base.rulepack");
  Report report;
  const auto stack = Workspace(disk()).stack(
      {.inputs = {write("m.yaml", "name: M\nitems: {Thing 17: {price: 1}, lantern: {}}")},
       .baseline = "base.rulepack"},
      report);
  REQUIRE(stack);
  stack->pack();
  int kept = 0;
  stack->baseline->rules["items"].entries().for_each_leaf([&](const EntryNode& leaf) {
    compiler::Arena first;
    compiler::Arena second;
    kept += leaf.peek(first).data() == leaf.peek(second).data() ? 1 : 0;
  });
  CHECK(kept >= 2);
  CHECK(kept <= 16);  // The test for a doubtful key reads the first hundred ids.
}

TEST_CASE("names are found alike by reading a collection and from its index") {
  const Scratch scratch;
  const Unpacked pack(build(large_game("sword: {name: Éclair}, swords: {}, shield: {}, ")), "");
  const Value& items = pack.rules()["items"];
  Names indexed;
  for (int i = 0; i < 20; ++i) indexed.matching(items, "x");
  for (const char* key :
       {"swrod", "sheild", "itme17", "item300", "THING 7", "éclair", "Sword", "zzzz"}) {
    INFO(key);
    CHECK(Names().near_id(items, key) == indexed.near_id(items, key));
    CHECK(Names().matching(items, key) == indexed.matching(items, key));
  }
  CHECK(Names().near_id(items, "sheild") == "shield");
  CHECK(Names().matching(items, "éclair") == std::vector<std::string_view>{"sword"});
}

// A value that outlived its arena would show here under AddressSanitizer.
TEST_CASE("a result outlives the workspace that made it") {
  const Scratch scratch;
  build(large_game(), "base.rulepack");
  build({"--baseline", "base.rulepack", write("m.yaml", "name: M\nitems: {item7: {name: Seven}}")},
        "m.rulepack");
  for (const char* input : {"m.yaml", "m.rulepack"}) {
    const auto result_of = [&](const char* operation, const Words& inputs) {
      Report report;
      Workspace workspace(disk());
      return perform(*find_operation(operation), workspace,
                     {.inputs = inputs, .baseline = "base.rulepack"}, report)
          .value()
          .data;
    };
    const auto comparison = std::get<Comparison>(result_of("diff", {input}));
    const auto explanation =
        std::get<Explanation>(result_of("explain", {input, "items.item7.name"}));
    CHECK(comparison.changes.at(0).before.text() == "Thing 7");
    CHECK(comparison.rules.second["items"]["item250"]["stock"]["s250"].number() == 1);
    CHECK(explanation.history.front().value.text() == "Thing 7");
    CHECK(explanation.history.back().value.text() == "Seven");
  }
}

}  // namespace rulepack::testing
