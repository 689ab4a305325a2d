// $where, $if and $before, and what a mod may require of the game.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/editor.h"
#include "tests/support/shop.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

Words priced_shop() {
  return shop_with(
      R"(price: int; reach: int = null; tags: [string]; slots: [Slot] (mods: "extend");)",
      "$version: 1.4.0\nitems: {lamp: {price: 20, tags: [metal], slots: {a: 1, b: 5}}, rope: "
      "{price: 5, reach: 9, slots: {a: 2}}, sword: {price: 90}}",
      "table Slot { id: string (key); value: int; }", "tax: int;");
}

std::string prices_after(const std::string& file) {
  const Pack pack = build(priced_shop() + Words{file});
  return formatted("{} {} {}", value_in(pack, "items.lamp.price"),
                   value_in(pack, "items.rope.price"), value_in(pack, "items.sword.price"));
}

}  // namespace

TEST_CASE("$where chooses entries as they were before the mod, and the later choice wins") {
  const Scratch scratch;
  const auto prices = [](const std::string& items) {
    return prices_after(mod_with("items: {" + items + "}"));
  };
  CHECK(prices(R"(all: {$where: "'metal' in tags", price: += 50%})") == "30 5 90");
  CHECK(prices(R"(all: [{price: 1}, {$where: "price >= 20", price: -= 10}])") == "10 1 80");
  CHECK(prices(R"(all: [{$where: "price >= 20", price: -= 10}, {price: 1}])") == "1 1 1");
  CHECK(prices(R"x(all: {$where: "!(reach > 99)", price: 0})x") == "20 0 90");
  CHECK(
      prices(
          R"(lamp: {price: 7}, all: [{price: 1}, {price: 2}, {price: 3}], "rope, lamp": {price: 4})") ==
      "7 4 3");
  CHECK(
      prices_after(write(
          "m.json",
          R"({"format": "shop-mod/1", "name": "M", "items": {"all": [{"$where": "id == 'rope'", "price": 6}]}})")) ==
      "20 6 90");

  const auto after = [](const std::string& all, const std::string& path) {
    return value_in(build(priced_shop() + Words{mod_with("items: {all: " + all + "}"), "--strict"}),
                    path);
  };
  CHECK(after(R"([{tags: {add: a}}, {$where: "price == 20", tags: {add: b}}])",
              "items.lamp.tags") == R"(["metal","a","b"])");
  CHECK(after(R"({slots: {all: {$where: "value > 3", value: += 1}}})", "items.lamp.slots") ==
        R"({"a":1,"b":6})");
  CHECK(
      after(
          R"([{$where: "price == 20", slots: {a: 7}}, {$where: "size(slots) > 0", slots: {all: 8}}])",
          "items.lamp.slots") == R"({"a":8,"b":8})");
}

TEST_CASE("a condition that is wrong, misplaced or without effect is reported once") {
  const Scratch scratch;
  const auto codes = [](const std::string& items) {
    return codes_of(Words{"check", mod_with("items: {" + items + "}")} + priced_shop());
  };
  CHECK(codes(R"(all: {$where: "prise > 1", price: 1})") == "bad-condition");
  CHECK(codes(R"(all: {$where: "price", price: 1})") == "bad-condition");
  CHECK(codes(R"x(all: {$where: "1 / (price - 5) > 0", price: 1})x") == "bad-condition");
  CHECK(codes("all: {$where: [a], price: 1}") == "wrong-type");
  CHECK(codes(R"(all: {$where: "price > 999", price: 1})") == "no-effect");
  CHECK(codes(R"(lamp: {$where: "price > 1"})") == "unknown-field");
  CHECK(codes(R"(lamp: {slots: {a: {$where: "value > 1", value: 2}}})") == "unknown-field");
  CHECK(codes("lamp: {slots: {a: {$was: c, value: 2}}}") == "unknown-field");
  CHECK(contains(
      run(Words{"check", mod_with(R"(items: {all: {$were: "true"}})")} + priced_shop()).err,
      "$where"));
}

TEST_CASE("an editor completes the fields of a choice") {
  const Scratch scratch;
  priced_shop();
  Editor editor({{"game", "shop.fbs"}, {"baseline", "base.yaml"}});
  CHECK(editor.completed("m.yaml", "name: M\nitems:\n  all:\n    - {¦}", "$where") ==
        "name: M\nitems:\n  all:\n    - {$where: }");
  CHECK(editor.completed("m.yaml", "name: M\nitems:\n  all:\n    - {pr¦}", "price") ==
        "name: M\nitems:\n  all:\n    - {price: }");
}

TEST_CASE("a part with $if applies only with those mods, and after them") {
  const Scratch scratch;
  mod_with("$include: [magic.yaml]\ntax: 2", "patch/mod.yaml");
  write("patch/magic.yaml",
        "$if: {magic: '>=2'}\n$include: [items.csv]\nitems: {wand: {price: += 1}}");
  write("patch/items.csv", "id,price\nrope,6\n");
  const Words patch = priced_shop() + Words{"patch", "--strict"};
  const Pack with =
      build(patch + Words{mod_with("$version: 2\nitems: {wand: {price: 5}}", "magic.yaml")});
  CHECK(value_in(with, "items.wand.price") == "6");
  CHECK(value_in(with, "items.rope.price") == "6");

  Editor editor({{"game", "shop.fbs"}, {"baseline", "base.yaml"}});
  editor.open("patch/magic.yaml", "$if: magic\n$include: [items.csv]\nitems: {wand: {prise: 1}}");
  CHECK(editor.codes("patch/magic.yaml") == Words{"unknown-field"});

  CHECK(value_in(build(patch), "items.rope.price") == "5");
  CHECK(value_in(
            build(patch + Words{mod_with("$version: 1\nitems: {wand: {price: 5}}", "magic.yaml")}),
            "items.wand.price") == "5");
  CHECK(codes_of(Words{"convert", "patch", "--to", "yaml"} + priced_shop()) ==
        "not-exact not-exact");
  CHECK(codes_of(Words{"check", mod_with("$if: magic")} + priced_shop()) == "unknown-field");
  // The main file includes the sheet too, so it no longer depends on the part.
  mod_with("$include: [magic.yaml, items.csv]", "patch/mod.yaml");
  CHECK(value_in(build(patch), "items.rope.price") == "6");
}

TEST_CASE("$before is the reverse of $after") {
  const Scratch scratch;
  const Words mods =
      priced_shop() + Words{mod_with("tax: 1", "late.yaml"),
                            mod_with("$before: [late, absent]\ntax: 2", "early.yaml")};
  CHECK(value_in(build(mods + Words{"--strict"}), "tax") == "1");
  mod_with("$before: early", "late.yaml");
  CHECK(codes_of(Words{"check"} + mods) == "bad-order");
}

TEST_CASE("the game and the mods inside its baseline meet requirements") {
  const Scratch scratch;
  build(priced_shop() + Words{mod_with("$id: lib\n$version: 1.1\n$requires: {shop: '>=1.4'}")},
        "first.rulepack");
  build({"--baseline", "first.rulepack", mod_with("$id: other")}, "second.rulepack");
  const auto codes = [](const std::string& header) {
    return codes_of({"check", "--baseline", "second.rulepack", mod_with(header)});
  };
  CHECK(codes("$requires: [other, lib ^1, shop ^1.2]").empty());
  CHECK(contains(output_of({"convert", "m.yaml", "--baseline", "second.rulepack", "--to", "yaml"}),
                 "^1.2"));
  CHECK(codes("$requires: {shop: '>=2'}") == "unmet-requirement");
  CHECK(codes("$requires: {lib: '>=2'}") == "unmet-requirement");
  CHECK(codes("$conflicts: lib") == "doubtful-stack");
  CHECK(codes("$before: lib") == "no-effect");
  CHECK(codes_of(Words{"check", mod_with("$requires: {shop: '>=1'}")} +
                 shop_with("", "items: {}")) == "unmet-requirement");
  CHECK(codes_of(Words{"check"} + shop_with("", "$version: soon")) == "bad-version");
}

TEST_CASE("a part that is skipped anyway neither orders the mods nor is fixed") {
  const Scratch scratch;
  mod_with("$include: outer.yaml", "m/mod.yaml");
  write("m/outer.yaml", "$if: absent\n$include: inner.json");
  write("m/inner.json", "{$if: 'other'}");
  CHECK(run(Words{"check", "m", mod_with("$after: m", "other.yaml"), "--fix"} + priced_shop())
            .status == 0);
  CHECK(read("m/inner.json") == "{$if: 'other'}");
}

TEST_CASE("without a condition, a list under all may be the short form of an entry") {
  const Scratch scratch;
  const Words game =
      shop_with("drops: [Drop];", "items: {a: {}}", "table Drop { kind: string; count: int; }");
  for (const char* all : {"[{kind: y, count: 2}]", "[{drops: {add: {kind: y, count: 2}}}]"})
    CHECK(value_in(build(game + Words{mod_with(formatted("items: {{all: {}}}", all))}),
                   "items.a.drops") == R"([{"count":2,"kind":"y"}])");
}

TEST_CASE("conditions that read long values count toward a mod's limit") {
  const Scratch scratch;
  std::string choices = "items: {all: [";
  for (int i = 0; i < 3000; ++i) choices += R"x({$where: "text == 'a'"},)x";
  const Words game =
      shop_with("text: string;", "items: {a: {text: " + std::string(1 << 20, 'x') + "}}");
  CHECK(contains(codes_of(Words{"check", mod_with(choices + "]}")} + game), "too-large"));
}

TEST_CASE("the slips that would make a choice reach other entries are reported") {
  const Scratch scratch;
  const auto codes = [](const std::string& all) {
    return codes_of(Words{"check", mod_with("items:\n  all:\n" + all)} + priced_shop());
  };
  CHECK(codes("    $where: ! (price > 9)\n    price: 1") == "bad-condition");
  CHECK(codes("    - $where: price > 9\n    - price: 1") == "bad-condition");
  CHECK(codes("    $where: id != 'swrod'\n    price: 1") == "doubtful-value");
  CHECK(codes("    $where: id != 'wand'\n    price: 1").empty());
  CHECK(codes("    $where: price > 999\n    prise: 1") == "no-effect unknown-field");
}

TEST_CASE("a condition reads a field of a list's item, and follows an item that is a reference") {
  const Scratch scratch;
  const Words game = shop_with(R"(price: int; hits: [Hit]; parts: [string] (ref: "items");)",
                               "items: {a: {price: 7, hits: [{power: 2}]}, b: {parts: [a]}, c: {}}",
                               "table Hit { power: int; }");
  const Pack pack = build(
      game +
      Words{mod_with(
          R"(items: {all: [{$where: "hits[0].power == 2", price: 1}, {$where: "parts[0].price == 7", price: 2}]})")});
  CHECK(Words{value_in(pack, "items.a.price"), value_in(pack, "items.b.price"),
              value_in(pack, "items.c.price")} == Words{"1", "2", "0"});
}

TEST_CASE("a result says which parts were skipped, and a likely slip in $if gets a warning") {
  const Scratch scratch;
  mod_with("$include: part.yaml", "m/mod.yaml");
  const Words check = Words{"check", "m", mod_with("$version: 1.2", "frost.yaml")} + priced_shop();
  for (const char* slip : {"forst", "Frost", "frost, gems", "'!thaw'"}) {
    write("m/part.yaml", formatted("$if: {}", slip));
    CHECK(codes_of(check) == "no-effect");
  }
  write("m/part.yaml", "$if: {frost: 1}");
  CHECK(codes_of(check).empty());
  CHECK(
      answer_to(check)["caveat"] ==
      R"(m/part.yaml is skipped: it waits for frost 1, but "frost.yaml" (frost) has the version 1.2.)");
}

}  // namespace rulepack::testing
