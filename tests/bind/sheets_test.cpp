// CSV files and workbooks, as mods and as baselines.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/syntax/archive.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

namespace {

const Words dungeon_folder{"--game", "data/dungeon/dungeon.fbs", "--baseline",
                           "data/dungeon/rules"};

// A workbook as other programs write one: with prefixes, shared strings in runs, and styles.
std::string workbook_with(std::string_view cell, std::string_view doctype = "") {
  const auto link = [](std::string_view type, std::string_view target) {
    return formatted(R"(<Relationship Id="{0}" Type="t/{0}" Target="{1}"/>)", type, target);
  };
  return write(
      "book.xlsx",
      zip_of(
          {{"_rels/.rels",
            formatted("<Relationships>{}</Relationships>", link("officeDocument", "/xl/b.xml"))},
           {"xl/_rels/b.xml.rels",
            formatted("<Relationships>{}{}{}</Relationships>", link("worksheet", "w.xml"),
                      link("sharedStrings", "s.xml"), link("styles", "../y.xml"))},
           {"xl/b.xml",
            R"(<x:workbook><x:sheets><x:sheet name="Units" r:id="worksheet"/></x:sheets></x:workbook>)"},
           {"xl/s.xml",
            "<sst><si><t>ID</t></si><si><t>cost</t></si><si><r><t>sc</t></r><r><t>_x006F_ut</t></"
            "r></si></sst>"},
           {"y.xml",
            R"(<s><numFmts><numFmt numFmtId="164" formatCode="[Red]0 &quot;days&quot;"/></numFmts>)"
            R"(<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></s>)"},
           {"xl/w.xml",
            formatted(
                R"({}<w><sheetData><row r="3"><c t="s"><v>0</v></c><c r="AB3" t="s"><v>1</v></c></row>)"
                R"(<row><c t="s"><v>2</v></c><c r="AB4" {}</c></row></sheetData></w>)",
                doctype, cell)}}));
}

}  // namespace

TEST_CASE("a CSV file gives one ruleset, however it was saved") {
  const Scratch scratch;
  const Hash wanted =
      build(dungeon_folder +
            Words{write("m.yaml",
                        "name: M\ntreasures: {crown: {weight: 2.5}, 'a;\"b\",c': {price: 4}}")})
          .ruleset_hash();
  for (const char* text : {"id,weight,price\ncrown,2.5,\n\"a;\"\"b\"\",c\",,4\n",
                           "\uFEFFPrices;;\r\n\r\nPrice;ID;Weight;# note\r\n900;crown;2,5;x\r\n# "
                           "old\r\n;;;\r\n4;\"a;\"\"b\"\",c\"",
                           "id\tweight\tprice\rcrown\t2.50\r a;\"b\",c \t\t4\r"}) {
    CHECK(build(dungeon_folder + Words{write("Treasures.CSV", text), "--strict"}).ruleset_hash() ==
          wanted);
  }
  CHECK(contains(run(Words{"check", write("treasures.csv", "id\ncaf\xE9")} + dungeon_folder).err,
                 "UTF-8"));
}

TEST_CASE("a sheet's cell that equals the baseline's leaves an earlier mod's value") {
  const Scratch scratch;
  const Pack pack =
      build(dungeon_folder +
            Words{write("m.yaml", "name: M\ntreasures: {crown: {price: 5}, penny: {price: 2}}"),
                  write("treasures.csv", "id,price,weight\ncrown,900,+= 1"), "--strict"});
  CHECK(value_in(pack, "treasures.crown") == R"({"price":5,"weight":2.2})");
}

TEST_CASE("a workbook gives its stored values, and names a faulty cell") {
  const Scratch scratch;
  CHECK(value_in(build({workbook_with(R"(s="2"><f>1.1*100</f><v>110.00000000000001</v>)")}),
                 "units.scout.cost") == "110");
  for (const char* cell :
       {R"(s="1"><v>45352</v>)", R"(t="e"><v>#REF!</v>)", "><f>1+1</f>", "><v>-1</v>"})
    CHECK(contains(run({"check", workbook_with(cell)}).err, "book.xlsx:4:28: error: Units!AB4: "));
  CHECK(contains(run({"check", workbook_with("><v>9</v>", "<!DOCTYPE w>")}).err, "doctype"));
}

TEST_CASE("a dumped workbook changes nothing as a mod, and is the same rules as a baseline") {
  const Scratch scratch;
  write("m.yaml", R"(name: M
treasures: {"#1": {}, "null": {}, '"#1"': {}, "=1+1": {price: 7}, "a, b": {weight: 0.1}, "_x000D_\x01": {}}
creatures: {newt: {loot: ["a, b", "null", "#1"], name: '"Newt"'}})");
  const Hash wanted = build(dungeon_folder + Words{"m.yaml"}, "m.rulepack").ruleset_hash();
  output_of({"dump", "m.rulepack", "-o", "rules.xlsx"});
  CHECK(build({"--game", dungeon_folder[1], "--baseline", "rules.xlsx"}).ruleset_hash() == wanted);
  CHECK(build({"--baseline", "m.rulepack", "rules.xlsx", "--strict"}).ruleset_hash() == wanted);
  output_of({"dump", "m.rulepack", "--to", "yaml", "-o", "rules.yaml"});
  CHECK(build({"--game", dungeon_folder[1], "--baseline", "rules.yaml"}).ruleset_hash() == wanted);

  for (const Words& game : {Words(), Words{"--baseline", "data/unciv/Islets"},
                            Words{"--baseline", "data/resources/catalogue"}}) {
    const Hash hash = build(game).ruleset_hash();
    output_of({"dump", "out.rulepack", "-o", "rules.xlsx"});
    CHECK(build(game + Words{"rules.xlsx", "--strict"}).ruleset_hash() == hash);
  }
}

TEST_CASE("a row finds its entry as a key in YAML does") {
  const Scratch scratch;
  write("first.yaml", "name: F\nunits: {scout: {cost: 50, name: Ranger}}");
  for (const char* id : {"scout", "Scout", "Ranger"}) {
    const Pack pack = build(
        {"first.yaml", write("units.csv", formatted("id,cost,moves\n{},25,3", id)), "--strict"});
    CHECK(value_in(pack, "units.scout.cost") + ' ' + value_in(pack, "units.scout.moves") == "50 3");
  }
}

TEST_CASE("a row under a name that an earlier mod has changed is a new entry, with all its cells") {
  const Scratch scratch;
  const Words game =
      game_with("table Ship { id: string (key); name: string; hull: int; speed: int; }",
                R"(ships: [Ship] (mods: "extend");)", "ships: {a: {name: Galley, hull: 40}}");
  const Pack pack = build(game + Words{write("m.yaml", "name: M\nships: {a: {name: Trireme}}"),
                                       write("ships.csv", "id,hull,speed\nGalley,40,2")});
  CHECK(value_in(pack, "ships.Galley") == R"({"hull":40,"speed":2})");
}

TEST_CASE("two rows for one entry are an error, even if one of them changes nothing") {
  const Scratch scratch;
  for (const char* rows : {"scout,25\nScout,90", "scout,90\nscout,25", "scout,80\nscout,90"})
    CHECK(contains(run({"check", write("units.csv", formatted("id,cost\n{}", rows))}).err,
                   "[repeated-key]"));
  output_of({"check", write("units.csv", "id,cost\nscout,25\nscout,25")});
}

TEST_CASE("an unchanged cell counts only where a changed one makes its table anew") {
  const Scratch scratch;
  const Words game = game_with(
      "table Aura { near: int; far: int; } table Call { n: int; } union Power { Aura, Call } "
      "table Item { id: string (key); price: int; kind: int (fixed); power: Power; size: Aura; }",
      R"(items: [Item] (mods: "extend");)",
      "items: {orb: {price: 7, power: {Aura: {near: 4, far: 5}}, size: {near: 1, far: 2}}}");
  const auto orb_after = [&](const std::string& earlier, const std::string& cells,
                             const std::string& mode = "") {
    write("sheet/mod.yaml", "name: S\n$include: items.csv\n" + mode);
    write("sheet/items.csv",
          "id,price,kind,power.Aura.near,power.Aura.far,size.near,size.far\norb," + cells);
    return value_in(
        build(game + Words{write("first.yaml", "name: F\nitems: {orb: " + earlier + "}"), "sheet"}),
        "items.orb");
  };
  const std::string switched = "{price: 8, power: {Call: {n: 1}}, size: null}";
  CHECK(orb_after(switched, "7,0,4,5,1,2") == R"({"kind":0,"power":{"Call":{"n":1}},"price":8})");
  CHECK(orb_after(switched, "7,0,4,9,1,2") ==
        R"({"kind":0,"power":{"Aura":{"far":9,"near":4}},"price":8})");
  CHECK(orb_after(switched, "7,0,4,5,3,2") ==
        R"({"kind":0,"power":{"Call":{"n":1}},"price":8,"size":{"far":2,"near":3}})");
  const std::string whole =
      R"({"kind":0,"power":{"Aura":{"far":5,"near":4}},"price":9,"size":{"far":2,"near":1}})";
  CHECK(orb_after("null", "7,0,4,5,1,2") == "null");
  CHECK(orb_after("null", "9,0,4,5,1,2") == whole);
  CHECK(orb_after(switched, "9,0,4,5,1,2", "$mode: replace") == whole);
}

}  // namespace rulepack::testing
