// Rules that one mod has made can be written as one mod again.
#include <set>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("a pack converts although its mod took a way that no single edit can") {
  const Scratch scratch;
  const Words game = game_with(
      "enum Flags: ubyte (bit_flags) { up, down } table Slot { id: string (key); n: int; m: int = "
      "null; }"
      "table Item { id: string (key); price: int; flags: Flags = null; slots: [Slot]; name: string "
      "(cosmetic); }",
      R"(items: [Item] (mods: "extend");)",
      "items: {a: {price: 1, flags: [up], slots: {left: {n: 1}}}}");
  for (const char* items :
       {"a: {flags: null}", "a: {$mode: replace, price: 2, slots: {right: {n: 2}}}",
        "a: {$mode: replace, slots: {left: {m: 2}}}", "b: {name: B, price: 0}",
        "'c*': {$mode: new}"}) {
    INFO(items);
    const Hash wanted =
        build(game + Words{write("m.yaml", formatted("name: M\nitems: {{{}}}", items))},
              "m.rulepack")
            .ruleset_hash();
    for (const char* input : {"m.yaml", "m.rulepack"}) {
      output_of(Words{"convert", input, "-o", "again.yaml"} + game);
      CHECK(build(game + Words{"again.yaml", "--strict"}).ruleset_hash() == wanted);
    }
  }
}

TEST_CASE("a link takes a seed, and check warns just when a mod is too long for one") {
  const Scratch scratch;
  write("m.yaml", "name: M");
  CHECK(contains(output_of({"convert", "m.yaml", "--to", "link", "--seed", "42"}), "&seed=42&"));
  CHECK(run({"convert", "m.yaml", "--to", "link", "--seed", "4&x"}).status == 2);
  std::set<bool> outcomes;
  for (std::size_t length = 10; length < 200; length += 10) {
    write("m.yaml", formatted("name: M\nunits: {{all: {{blurb: {}}}}}", std::string(length, 'x')));
    const bool fits =
        *outcomes.insert(run({"convert", "m.yaml", "--to", "link"}).status == 0).first;
    CHECK(contains(run({"check", "m.yaml"}).err, "[too-long-for-link]") == !fits);
  }
  CHECK(outcomes.size() == 2);
}

}  // namespace rulepack::testing
