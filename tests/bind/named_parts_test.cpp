// A file that is named after a field holds that field.
#include "compiler/base/text.h"
#include "tests/support/support.h"
#include "tests/support/workbook.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

using NamedFiles = std::map<std::string, std::string>;

Words store_in(const std::string& folder, const NamedFiles& files) {
  std::filesystem::remove_all(folder);
  for (const auto& [name, text] : files)
    write((std::filesystem::path(folder) / name).string(), text);
  write("store.fbs", R"(include "attributes.fbs";
      table Size { width: int; }
      table Item { id: string (key); price: int; name: string; measures: Size; }
      table Spell { id: string (key); mana: int; }
      table Loot { id: string (key); value: [string]; }
      table Settings { speed: int; format: int; }
      table Store { items: [Item] (mods: "extend", also: "wares.rul, odd/spells.json"); spells: [Spell] (mods: "extend", also: "magic/, Spell*.json");
                    loot: [Loot]; settings: Settings; tax: int; }
      root_type Store;)");
  return {"--game", "store.fbs", "--baseline", folder};
}

std::string stock_of(const NamedFiles& files, const std::string& path = "items") {
  return value_in(build(store_in("r", files) + Words{"--strict"}), path);
}

}  // namespace

TEST_CASE("a collection may lie in a file, in a folder, or in a file for each entry") {
  const Scratch scratch;
  for (const NamedFiles& files : std::vector<NamedFiles>{
           {{"items.json", R"([{"id": "rope", "price": 5}, {"id": "whip", "price": 7}])"}},
           {{"Items.yaml", "rope: {price: 5}\nwhip: {price: 7}"}},
           {{"items/rope.json", R"({"$schema": "x", "price": 5})"},
            {"items/deep/other.yaml", "id: whip\nprice: 7"}},
           {{"items/a.csv", "id,price\nrope,5"}, {"items/b.yaml", "items: {whip: {price: 7}}"}},
           {{"dlc/items/some.yaml", "rope: {price: 5}"},
            {"Balance - items.csv", "id,price\nwhip,7"}},
           {{"items/spells.yaml", "{id: rope, price: 5}"},
            {"items/items.yaml", "whip: {price: 7}"}},
           {{"wares.rul", "rope: {price: 5}"}, {"odd/spells.json", R"({"whip": {"price": 7}})"}}}) {
    INFO(files.begin()->first);
    CHECK(stock_of(files) == R"({"rope":{"price":5},"whip":{"price":7}})");
  }
}

TEST_CASE("a file may hold a table, a single value or one bare entry") {
  const Scratch scratch;
  CHECK(stock_of({{"settings.json", R"({"speed": 2, "format": 3})"}}, "settings") ==
        R"({"format":3,"speed":2})");
  CHECK(stock_of({{"tax.json", "7"}}, "tax") == "7");
  CHECK(stock_of({{"loot/bat.json", R"(["fang"])"}}, "loot") == R"({"bat":["fang"]})");
  CHECK(stock_of({{"magic/items.yaml", "mana: 1"}}, "spells") == R"({"items":{"mana":1}})");
}

TEST_CASE("a file that reads as fields of the root is still read so, whatever its name") {
  const Scratch scratch;
  CHECK(codes_of(Words{"check"} + store_in("r", {{"items/empty.json", "{}"}})) == "doubtful-input");
  CHECK(stock_of({{"items.yaml", "tax: 3"}}, "tax") == "3");
  CHECK(codes_of(Words{"check"} + store_in("r", {{"items.yaml", "items: {}\nrope: {price: 5}"}})) ==
        "unknown-field");
  CHECK(codes_of(Words{"check"} + store_in("r", {{"items/rope.yaml", "prise: 5"}})) ==
        "unknown-field");
}

TEST_CASE("files that fit a pattern are read as if they were in a folder") {
  const Scratch scratch;
  CHECK(stock_of({{"Spell01.json", R"({"mana": 1})"}, {"more/spell02.json", R"({"mana": 2})"}},
                 "spells") == R"({"Spell01":{"mana":1},"spell02":{"mana":2}})");
  CHECK(codes_of(Words{"check"} + store_in("r", {{"Spell/01.json", R"({"mana": 1})"}})) ==
        "unknown-field");
}

TEST_CASE("a misspelt sub-table in an entry's file does not become an entry") {
  const Scratch scratch;
  const Ran ran = run(Words{"check"} + store_in("r", {{"items/rope.yaml", "mesures: {width: 2}"}}));
  CHECK(ran.status == 1);
  CHECK(contains(ran.err, "did you mean \"measures\"?"));
}

TEST_CASE("a worksheet's name decides, then its file's, then its folder's") {
  const Scratch scratch;
  const Words game = store_in("r", {});
  TestWorkbook{"spells", {{"id"}, {"a"}}}.write("r/items/items.xlsx");
  TestWorkbook{"Sheet1", {{"id"}, {"b"}}}.write("r/items/spells.xlsx");
  TestWorkbook{"Sheet1", {{"id"}, {"c"}}}.write("r/items/more.xlsx");
  const Pack pack = build(game);
  CHECK(value_in(pack, "spells") == R"({"a":{"mana":0},"b":{"mana":0}})");
  CHECK(value_in(pack, "items") == R"({"c":{"price":0}})");
}

TEST_CASE("the parts of a mod are named as those of a baseline are") {
  const Scratch scratch;
  const Words game = store_in("r", {{"items.yaml", "rope: {price: 5, name: Rope}\nwhip: {}"}});
  mod_with("$include: [items, settings.yaml]", "items/mod.yaml");
  write("items/items/rope.yaml", "price: += 2");
  write("items/items/cord.yaml", "$from: rope\nname: Cord");
  write("items/items/whip.json", "null");
  write("items/settings.yaml", "speed: 3");
  const Pack pack = build(game + Words{"items", "--strict"});
  CHECK(value_in(pack, "items") ==
        R"({"cord":{"name":"Cord","price":7},"rope":{"name":"Rope","price":7}})");
  CHECK(value_in(pack, "settings.speed") == "3");
  write("items/items/ghost.yaml", "$mode: edit\nprice: 1");
  CHECK(codes_of(Words{"check", "items"} + game) == "unknown-entry");
}

TEST_CASE("a sheet with the key of the only collection fills that, even in a list's folder") {
  const Scratch scratch;
  Words game = game_with("table Arm { id: string (key); } table Wave { id: string; size: int; }",
                         "arms: [Arm]; waves: [Wave];", "");
  game.back() = "r";
  write("r/waves/more.csv", "id\nbow");
  write("r/Game - waves.csv", "size\n3");
  const Pack pack = build(game);
  CHECK(value_in(pack, "arms") + value_in(pack, "waves") == R"({"bow":{}}[{"size":3}])");
}

}  // namespace rulepack::testing
