// Other names, made ids, values of any shape and the short forms.
#include "compiler/base/text.h"
#include "compiler/export/json.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

Words chart_game() {
  Words game = game_with(R"(
      enum Kind: byte { fire, ice }
      struct At { x: int; y: int; }
      table Row { cells: [int]; }
      table Blow { damage: int; kind: Kind; }
      table Hit { id: string (key, made_of: "kind, level"); kind: Kind; level: int; factor: int (also: "Dmg. Factor, #"); }
      table Item { id: string (key, also: "Item ID"); hp: int (also: "Base HP, hit-points"); at: At; grid: [Row];
                   tags: [string]; blows: [Blow]; extra: string (json); parts: [string] (json); })",
                         R"(hits: [Hit] (mods: "extend"); items: [Item] (mods: "extend");)", "");
  write("base.yaml",
        "hits: [{kind: ice, level: 1, factor: 2}]\nitems: {axe: {hp: 1, extra: {b: 1}}}");
  return game;
}

std::string value_after(const std::string& mod, const std::string& path) {
  return value_in(build(chart_game() + Words{mod, "--strict"}), path);
}

std::string codes_for(const std::string& mod) {
  return codes_of(Words{"check", mod} + chart_game());
}

}  // namespace

TEST_CASE("another name works as a key and as a header, and counts as the field's own") {
  const Scratch scratch;
  CHECK(value_after(mod_with("items: {axe: {base hp: 5}}"), "items.axe.hp") == "5");
  CHECK(
      value_after(
          write(
              "m.json",
              R"({"format": "g-mod/1", "name": "M", "items": [{"Item ID": "axe", "hit-points": 6}]})"),
          "items.axe.hp") == "6");
  CHECK(value_after(write("items.csv", "Item ID,\"Base\nHP\"\naxe,7"), "items.axe.hp") == "7");
  for (const std::string header : {"Dmg. Factor", "#"})
    CHECK(value_after(write("hits.csv", "id," + header + "\nice:1,9"), R"(hits["ice:1"].factor)") ==
          "9");
  CHECK(output_of(Words{"explain", "base.yaml", "items.axe.hit-points", "--game", "g.fbs"})
            .starts_with("items.axe.hp is 1"));
  CHECK(codes_for(mod_with("items: {axe: {hp: 2, hit-points: 3}}")) == "repeated-key");
  CHECK(codes_of(Words{"check"} + game_with("", R"(a: int (also: "b"); b: int;)", "")) ==
        "bad-schema");
}

TEST_CASE("an id is made of its parts however they are spelt, and gives them back") {
  const Scratch scratch;
  CHECK(value_after(mod_with("hits: [{kind: ICE, level: 1.0, factor: += 1}]"),
                    R"(hits["ice:1"].factor)") == "3");
  CHECK(
      value_after(write("hits.csv", "kind,level,factor\nice,1,4\nfire,0x10,5"), "hits") ==
      R"({"fire:16":{"factor":5,"kind":"fire","level":16},"ice:1":{"factor":4,"kind":"ice","level":1}})");
  CHECK(value_after(mod_with(R"(hits: {"ice:3": {factor: 1}})"), R"(hits["ice:3"])") ==
        R"({"factor":1,"kind":"ice","level":3})");
  CHECK(value_after(mod_with(R"(hits: {"fire:2": {$from: "ice:1"}})"), R"(hits["fire:2"])") ==
        R"({"factor":2,"kind":"fire","level":2})");
}

TEST_CASE("a mod cannot change a part of an id") {
  const Scratch scratch;
  for (const std::string entry : {"{level: 2}", "{level: null}", "{$mode: replace, kind: fire}"})
    CHECK(codes_for(mod_with(R"(hits: {"ice:1": )" + entry + "}")) == "fixed-field");
  CHECK(codes_for(mod_with(R"(hits: {"ice:5": {level: 6}})")) == "doubtful-entry");
  CHECK(codes_for(mod_with("hits: {odd: {kind: ice}}")) == "doubtful-entry");
  CHECK(codes_for(mod_with("hits: [{kind: ice, level: 7}, {kind: Ice, level: 7}]")) ==
        "repeated-key");
  CHECK(codes_of(Words{"check"} +
                 game_with(R"(table T { id: string (key, made_of: "a, z"); a: int; })", "ts: [T];",
                           "")) == "bad-schema");
}

TEST_CASE("a json field holds the canonical JSON of any value") {
  const Scratch scratch;
  const auto text_of = [](const std::string& value) {
    return Json::parse(
               value_after(mod_with("items: {axe: {extra: " + value + "}}"), "items.axe.extra"))
        .get<std::string>();
  };
  CHECK(text_of("{z: [1.50, True, ~], a: '10'}") == R"({"a":"10","z":[1.5,true,null]})");
  CHECK(text_of("[007, yes, 18446744073709551615, += 1]") ==
        R"(["007","yes",18446744073709551615,"+= 1"])");
  CHECK(value_after(mod_with("items: {axe: {parts: [null, a]}}"), "items.axe.parts") ==
        R"(["null","\"a\""])");
  CHECK(value_after(write("items.csv", "id,extra\naxe,\"[1, 2.0]\""), "items.axe.extra") ==
        R"("[1,2]")");
  CHECK(codes_for(write("items.csv", "id,extra\naxe,fast")) == "wrong-type");
  CHECK(codes_for(mod_with("items: {axe: {extra: {a: 1, a: 2}}}")) == "repeated-key");
  CHECK(codes_for(mod_with(R"(items: {axe: {extra: '{"a": 1}'}})")) == "doubtful-value");
  CHECK(codes_for(mod_with("items: {axe: {parts: {ad: [1]}}}")) == "wrong-type");
}

TEST_CASE("a json field comes back the same from every dump and from convert") {
  const Scratch scratch;
  const Words game = chart_game();
  const std::string mod =
      mod_with(R"(items: {axe: {extra: "10", parts: [{add: 1}, "", "a, b"]}, bow: {extra: ""}})");
  const Hash wanted = build(game + Words{mod}, "modded.rulepack").ruleset_hash();
  for (const char* file : {"d.json", "d.yaml", "d.xlsx"}) {
    output_of({"dump", "modded.rulepack", "-o", file});
    CHECK(build({"--game", "g.fbs", "--baseline", file}).ruleset_hash() == wanted);
  }
  for (const char* file : {"c.json", "c.yaml"})
    output_of({"convert", "modded.rulepack", "-o", file});
  for (const char* file : {"c.json", "c.yaml", "d.xlsx"})
    CHECK(build(game + Words{file}).ruleset_hash() == wanted);
}

TEST_CASE("the short forms mean what the long ones do") {
  const Scratch scratch;
  for (const auto& [brief, full] : std::map<std::string, std::string>{
           {"at: [1, 2]", "at: {x: 1, y: 2}"},
           {"grid: [[1, 2], [], 3]", "grid: [{cells: [1, 2]}, {}, {cells: [3]}]"},
           {"grid: [[[1, 2]]]", "grid: [{cells: [1, 2]}]"},
           {"tags: sharp", "tags: [sharp]"},
           {"blows: {damage: 3}", "blows: [{damage: 3}]"},
           {"blows: {add: [[3, ice]]}", "blows: [{damage: 3, kind: ice}]"}}) {
    INFO(brief);
    CHECK(value_after(mod_with("items: {axe: {" + brief + "}}"), "items") ==
          value_after(mod_with("items: {axe: {" + full + "}}"), "items"));
  }
  CHECK(value_after(mod_with("hits: [[x, fire, 2, 3]]"), "hits.x.factor") == "3");
  CHECK(value_after(write("items.csv", "id,at\naxe,\"3, 4\""), "items.axe.at") ==
        R"({"x":3,"y":4})");
  CHECK(value_after(write("items.csv", "id,grid\naxe,\"[1, 2], [3]\""), "items.axe.grid") ==
        R"([{"cells":[1,2]},{"cells":[3]}])");
  CHECK(codes_for(mod_with("items:\n  axe:\n    tags: a, b")) == "doubtful-value");
  for (const std::string wrong : {"at: [1]", "at: [{x: 1}, {y: 2}]", "at: 1", "blows: {ad: []}"})
    CHECK(codes_for(mod_with("items: {axe: {" + wrong + "}}")) == "wrong-type");
  CHECK(codes_of({"check", mod_with("civs: {rome: {cityNames: Nova}}")}) == "wrong-type");
}

TEST_CASE("a table of one field that holds itself is no endless short form") {
  const Scratch scratch;
  CHECK(codes_of(Words{"check"} + game_with("table T { t: T; } table L { l: [L]; }", "t: T; l: L;",
                                            "t: 1, l: 2")) == "wrong-type wrong-type");
}

TEST_CASE("a baseline may have gaps, and a row of types") {
  const Scratch scratch;
  Words game = chart_game();
  write("base.yaml", "items:\n- null\n- id: axe\n  tags:\n  extra:\nhits: {gone: null}");
  CHECK(value_in(build(game + Words{"--strict"}), "items") == R"({"axe":{"hp":0}})");
  write("base.yaml", "items:\n- id: axe\n  hp:\n  tags: #f00");
  CHECK(codes_of(Words{"check"} + game) == "empty-value empty-value");
  game.back() = write("items.csv", "id,hp\nThe id,Hit points\nstring,int\naxe,3");
  CHECK(value_in(build(game + Words{"--strict"}), "items") == R"({"axe":{"hp":3}})");
}

TEST_CASE("a row whose values only look like names of types is an entry") {
  const Scratch scratch;
  Words game = chart_game();
  game.back() = write("items.csv", "id,tags,hp\nshort,long,5\nstr,text,\n");
  CHECK(value_in(build(game), "items") ==
        R"({"short":{"hp":5,"tags":["long"]},"str":{"hp":0,"tags":["text"]}})");
}

TEST_CASE("short forms may not nest deeper than a dump can") {
  const Scratch scratch;
  const Words game = game_with("table N { k: [N]; }", "n: N;", "");
  CHECK(codes_of(Words{"check", mod_with("n: " + std::string(30, '[') + std::string(30, ']'))} +
                 game) == "too-deep");
}

}  // namespace rulepack::testing
