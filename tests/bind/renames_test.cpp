// Former ids and names, from a baseline or mod through to packs, comparisons and the gate.
#include "compiler/base/text.h"
#include "tests/support/shop.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("every use of a former name gives the rules of the present one") {
  const Scratch scratch;
  const Words game = shop_with(
      R"(power: int (was: "damage, hurt"); parts: [string] (ref: "items"); uses: [Use]; against: [Bonus] (mods: "extend"); size: Size; effect: Effect (was: "trick");)",
      "items: {longsword: {$was: [sword], power: 7, size: {width: 1}}, kit: {parts: [longsword], "
      "uses: [{item: longsword}], against: {longsword: 1}}}\n"
      "pairs: [{first: longsword, second: kit, gain: 1}]\nranks: {2: {$was: 1, value: 5}}\nbest: 2",
      R"(table Use { item: string (ref: "items"); count: int; } struct Size { width: int (was: "w"); }
         table Bonus { id: string (key, ref: "items"); value: int; } table Burn { turns: int; } union Effect { Burn }
         table Pair { id: string (key, made_of: "first, second"); first: string (ref: "items"); second: string (ref: "items"); gain: int; }
         table Rank { number: int (key, was: "level"); value: int; })",
      R"(pairs: [Pair] (mods: "extend"); ranks: [Rank] (mods: "extend", was: "tiers"); best: int (ref: "ranks");)");
  const std::vector<std::pair<std::string, std::string>> old_and_new{
      {"items: {sword: {damage: += 2}}", "items: {longsword: {power: += 2}}"},
      {"items: {Sword: {Hurt: 1}}", "items: {longsword: {power: 1}}"},
      {"items: {sword: {id: sword, w: 3}}", "items: {longsword: {id: longsword, width: 3}}"},
      {"items: [{id: sword, size: {w: 3}}]", "items: [{id: longsword, size: {width: 3}}]"},
      {"items:\n  sword, kit: {power: 2}", "items:\n  longsword, kit: {power: 2}"},
      {"items: {axe: {$from: sword}}", "items: {axe: {$from: longsword}}"},
      {"items: {kit: {parts: {remove: [sword], add: kit}}}",
       "items: {kit: {parts: {remove: [longsword], add: kit}}}"},
      {"items: {kit: {uses: {remove: {item: sword}}}}",
       "items: {kit: {uses: {remove: {item: longsword}}}}"},
      {"items: {kit: {against: {sword: += 1}}}", "items: {kit: {against: {longsword: += 1}}}"},
      {"items: {kit: {trick_type: Burn, trick: {turns: 1}}}",
       "items: {kit: {effect_type: Burn, effect: {turns: 1}}}"},
      {R"(items: {all: {$where: "damage > 1 && id in ['sword']", power: 1}})",
       R"(items: {all: {$where: "power > 1 && id in ['longsword']", power: 1}})"},
      {R"(items: {all: {$where: "'sword' in parts", power: 1}})",
       R"(items: {all: {$where: "'longsword' in parts", power: 1}})"},
      {"pairs: {'sword:kit': {gain: 2}}", "pairs: {'longsword:kit': {gain: 2}}"},
      {"pairs: [{$mode: new, first: kit, second: sword}]",
       "pairs: [{$mode: new, first: kit, second: longsword}]"},
      {"pairs: [{first: sword, second: kit, gain: 2}]",
       "pairs: [{first: longsword, second: kit, gain: 2}]"},
      {"tiers: [{level: 1, value: 6}]\nbest: 1", "ranks: [{number: 2, value: 6}]\nbest: 2"},
  };
  const Hash unchanged = build(game).ruleset_hash();
  for (const auto& [old, now] : old_and_new) {
    INFO(old);
    const std::string wanted_text = read(mod_with(now));
    const Hash wanted = build(game + Words{"m.yaml", "--strict"}).ruleset_hash();
    CHECK(wanted != unchanged);
    CHECK(build(game + Words{mod_with(old)}).ruleset_hash() == wanted);
    CHECK(codes_of(Words{"check", "m.yaml"} + game).starts_with("renamed"));
    CHECK(codes_of(Words{"check", "m.yaml", "--fix"} + game).empty());
    CHECK(read("m.yaml") == wanted_text);
  }
}

TEST_CASE(
    "a sheet has former ids in a column, and reaches renamed things by its headers and cells") {
  const Scratch scratch;
  Words game = updated_shop();
  game.back() =
      write("items.csv", "id,power,parts,$was\nlongsword,7,,\"sword, blade\"\nkit,0,longsword,\n");
  const Pack base = build(game, "base.rulepack");
  CHECK(base.current_id("items", "blade") == "longsword");
  write("mod/items.csv", "id,Damage,parts\r\nsword,1,\r\nkit,,\"kit, blade\"\r\n");
  const Words mod{"--baseline", "base.rulepack", "mod/items.csv"};
  CHECK(value_in(build(mod), "items") ==
        R"({"kit":{"parts":["kit","longsword"],"power":0},"longsword":{"power":1}})");
  output_of(Words{"check", "--fix", "--strict"} + mod);
  CHECK(read("mod/items.csv") == "id,power,parts\r\nlongsword,1,\r\nkit,,\"kit, longsword\"\r\n");
}

TEST_CASE("a file that is named after a renamed field still holds it") {
  const Scratch scratch;
  const Words game = shop_with("", "items: {}", "table Gem { id: string (key); worth: int; }",
                               R"(gems: [Gem] (mods: "extend", was: "jewels");)");
  write("m/jewels.yaml", "ruby: {worth: 3}");
  mod_with("$include: [jewels.yaml]", "m/mod.yaml");
  CHECK(value_in(build(game + Words{"m"}), "gems.ruby.worth") == "3");
  CHECK(codes_of(Words{"check", "m", "--fix"} + game) == "renamed");
}

TEST_CASE("a former id leads to just one entry, and is no present id") {
  const Scratch scratch;
  const Words check = Words{"check"} + updated_shop();
  for (const char* mod : {"items: {axe: {$was: kit}}", "items: {axe: {$was: sword}}",
                          "items: {a: {$was: x}, b: {$was: x}}", "items: {all: {$was: x}}",
                          "items: {a: {$template: true, $was: x}}"}) {
    INFO(mod);
    CHECK(codes_of(check + Words{mod_with(mod)}) == "bad-rename");
  }
  CHECK(codes_of(check + Words{mod_with("items: {axe: {$was: [[x]]}}")}) == "wrong-type");
  CHECK(codes_of(check + Words{mod_with("items: {longsword: {$was: sword}}")}).empty());
  CHECK(codes_of(Words{"check"} + shop_with("", "items: {a: {$was: b}, b: {}}")) == "bad-rename");
  CHECK(codes_of(Words{"check"} + shop_with(R"(a: int (was: "b"); b: int;)", "items: {}")) ==
        "bad-schema");
  const Json own = answer_to(Words{"check"} + shop_with(R"(part: string (ref: "items");)",
                                                        "items: {a: {$was: b, part: b}}"));
  CHECK(own["diagnostics"][0]["suggestion"] == "a");
}

TEST_CASE("a mod may take a former id, and its references then mean the new entry") {
  const Scratch scratch;
  const Words taker =
      updated_shop() +
      Words{mod_with("items: {kit: {parts: [sword]}, sword: {$mode: new, power: 1}}")};
  const Pack pack =
      build(taker + Words{mod_with("items: {sword: {power: += 1}}", "later.yaml"), "--strict"});
  CHECK(value_in(pack, "items") ==
        R"({"kit":{"parts":["sword"],"power":0},"longsword":{"power":7},"sword":{"power":2}})");
  CHECK(pack.current_id("items", "sword") == "sword");
  CHECK(contains(output_of(Words{"convert", "--to", "yaml"} + taker), "$mode: new"));
}

TEST_CASE("a mod's own renames serve later mods, follow on from the game's, and survive convert") {
  const Scratch scratch;
  const Words renamer =
      updated_shop() + Words{mod_with("items: {blade: {$from: longsword, $was: longsword}, "
                                      "longsword: null, kit: {$was: box, parts: [blade]}}")};
  const Pack pack = build(renamer + Words{mod_with("items: {sword: {power: 1}}", "later.yaml")});
  CHECK(value_in(pack, "items.blade.power") == "1");
  for (const char* id : {"sword", "longsword", "blade"})
    CHECK(pack.current_id("items", id) == "blade");
  CHECK(pack.current_id("others", "sword") == "sword");
  CHECK(answer_to({"diff", "out.rulepack"})["changes"][0]["renamed_from"] == "longsword");
  for (const Words& input : {renamer, Words{"out.rulepack"}}) {
    write("joint.yaml", output_of(Words{"convert", "--to", "yaml"} + input));
    const Pack again = build(updated_shop() + Words{"joint.yaml"}, "again.rulepack");
    CHECK(again.current_id("items", "box") == "kit");
    CHECK(again.current_id("items", "sword") == "blade");
  }
}

TEST_CASE("former ids and the version are in no hash, and stay in packs, stores and dumps") {
  const Scratch scratch;
  const Json renames =
      Json::parse(R"([{"collection": "items", "from": "sword", "to": "longsword"}])");
  const Pack base = build(updated_shop(), "base.rulepack");
  const Pack modded = build(
      {"--baseline", "base.rulepack", mod_with("items: {sword: {power: 1}}"), "--store", "store"});
  output_of({"dump", "base.rulepack", "-o", "dump.yaml"});
  output_of({"dump", "base.rulepack", "-o", "dump.xlsx"});
  output_of({"dump", "base.rulepack", "-o", "dump.json"});
  for (const Words& words : {Words{"info", "out.rulepack"},
                             {"info", base.ruleset_hash().hex(), "--store", "store"},
                             {"reproduce", modded.portable_stamp(), "--baseline", "base.rulepack",
                              "-o", "back.rulepack"},
                             {"check", "--game", "shop.fbs", "--baseline", "dump.yaml"}}) {
    INFO(words.front());
    CHECK(answer_to(words)["renames"] == renames);
    CHECK(answer_to(words)["game_version"] == "1.4.0");
  }
  CHECK(answer_to({"check", "--game", "shop.fbs", "--baseline", "dump.xlsx"})["renames"] ==
        renames);
  CHECK(build({"--game", "shop.fbs", "--baseline", "dump.json"}).ruleset_hash() ==
        base.ruleset_hash());
  // An untouched row with a $was does not bring back an entry that an earlier mod removed.
  const Words removal{"--baseline", "base.rulepack",
                      mod_with("items: {longsword: null, kit: null}")};
  CHECK(build(removal + Words{"dump.xlsx"}).ruleset_hash() == build(removal).ruleset_hash());
  CHECK(answer_to({"explain", "base.rulepack", "items.sword.damage"})["path"] ==
        "items.longsword.power");
}

TEST_CASE("an update is compared across its renames, in either direction") {
  const Scratch scratch;
  build(shop_with(R"(damage: int; parts: [string] (ref: "items"); hits: [Hit];)",
                  "items: {sword: {damage: 7, hits: [{a: 1}]}, kit: {parts: [sword]}}",
                  "table Hit { a: int; }"),
        "old.rulepack");
  const Words game = shop_with(
      R"(power: int (was: "damage"); parts: [string] (ref: "items"); hits: [Hit];)",
      "items: {longsword: {$was: sword, power: 8, hits: [{b: 1}]}, kit: {parts: [longsword]}}",
      R"(table Hit { b: int (was: "a"); })");
  build(game);
  CHECK(answer_to({"diff", "old.rulepack", "out.rulepack"})["changes"] == Json::parse(R"([
      {"path": "items.all.power", "renamed_from": "damage", "cosmetic": false},
      {"path": "items.all.hits.b", "renamed_from": "a", "cosmetic": false},
      {"path": "items.longsword", "renamed_from": "sword", "cosmetic": false},
      {"path": "items.longsword.power", "before": 7, "after": 8, "cosmetic": false}])"));
  CHECK(answer_to({"diff", "out.rulepack", "old.rulepack"})["changes"].back()["path"] ==
        "items.sword.damage");
  for (const char* format : {"text", "markdown", "html"})
    CHECK(contains(output_of({"diff", "old.rulepack", "out.rulepack", "--format", format}),
                   "items.sword is renamed to longsword"));

  const Words since{"check", "--since", "old.rulepack"};
  CHECK(codes_of(since + game).empty());
  for (const Words& now : {game, Words{"--baseline", "out.rulepack"}}) {
    CHECK(codes_of(since + now + Words{mod_with("items: {kit: {parts: []}}")}).empty());
    CHECK(contains(run(since + now + Words{mod_with("items: {longsword: {power: 1}}")}).err,
                   "from 7 to 8"));
  }
  CHECK(value_in(build({"--game", "shop.fbs", "--baseline", "old.rulepack"}),
                 "items.sword.power") == "7");
}

TEST_CASE("the gate finds ids and names that an update forgets") {
  const Scratch scratch;
  const std::string fields = R"(power: int (was: "damage"); weight: int;)";
  build(shop_with(
            fields,
            "items: {club: {power: 2, weight: 5}, longsword: {$was: sword}, rope: {weight: 1}}"),
        "old.rulepack");
  const Words since{"check", "--since", "old.rulepack"};
  std::map<std::string, std::string> suggested;
  const Json answer = answer_to(
      since +
      shop_with(fields, "items: {axe: {power: 9}, longsword: {}, mace: {power: 2, weight: 5}}"));
  for (const Json& each : answer["diagnostics"]) {
    CHECK(each["code"] == "vanished-entry");
    suggested[each["path"]] = each.value("suggestion", "");
  }
  CHECK(suggested == std::map<std::string, std::string>{
                         {"items.club", "mace"}, {"items.rope", ""}, {"items.sword", "longsword"}});
  for (const char* broken :
       {"power: int; weight: int;", R"(weight: int; might: int (was: "damage, power");)",
        R"(might: long (was: "damage, power"); weight: int;)"}) {
    INFO(broken);
    CHECK(codes_of(since + shop_with(broken, "items: {}")).starts_with("breaking-change"));
  }
}

TEST_CASE("a schema that declares was itself keeps its own meaning") {
  const Scratch scratch;
  write("own.fbs",
        R"(attribute "was"; table R { power: int (was: "a heavy blow"); } root_type R;)");
  CHECK(codes_of({"check", "--game", "own.fbs", "--baseline", write("base.yaml", "power: 1")})
            .empty());
}

TEST_CASE("the baseline that a store takes from a modded pack has its own renames") {
  const Scratch scratch;
  const std::string baseline = build(updated_shop()).ruleset_hash().hex();
  for (const char* mod :
       {"items: {blade: {$from: longsword, $was: longsword}, longsword: null, kit: null}",
        "items: {sword: {$mode: new}}"}) {
    INFO(mod);
    std::filesystem::remove_all("store");
    build(updated_shop() + Words{mod_with(mod)});
    output_of({"store", "add", "out.rulepack", "--store", "store"});
    CHECK(Store("store").open(*Hash::parse(baseline))->current_id("items", "sword") == "longsword");
  }
}

TEST_CASE("an entry that is skipped claims no former id") {
  const Scratch scratch;
  CHECK(build(updated_shop() + Words{mod_with("items: {ghost: {$mode: optional, $was: axe}}")})
            .current_id("items", "axe") == "axe");
}

TEST_CASE("the gate doubts a former id that is used again, and a version that goes back") {
  const Scratch scratch;
  build(shop_with("", "$version: 1.4\nitems: {longsword: {$was: sword}}"), "old.rulepack");
  const auto codes = [](const char* baseline) {
    return codes_of(Words{"check", "--since", "old.rulepack"} + shop_with("", baseline));
  };
  CHECK(codes("$version: 1.5\nitems: {longsword: {}, sword: {}}") == "vanished-entry");
  CHECK(codes("$version: 1.5\nitems: {sword: {$was: longsword}}").empty());
  CHECK(codes("$version: 1.3\nitems: {longsword: {$was: sword}}") == "doubtful-value");
  CHECK(codes("items: {longsword: {$was: sword}}") == "doubtful-value");
}

}  // namespace rulepack::testing
