// The schemas that `init` writes, and what it does when it cannot write one.
#include "compiler/base/file_paths.h"
#include "compiler/base/text.h"
#include "compiler/export/json.h"
#include "tests/support/support.h"
#include "tests/support/workbook.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

// The schema for those files, on one line and without its comments.
std::string schema_for(const std::map<std::string, std::string>& files) {
  for (const char* old : {"in", "t.fbs", "rulepack.yaml"}) std::filesystem::remove_all(old);
  for (const auto& [name, text] : files) write("in/" + name, text);
  output_of({"init", "in", "--name", "t"});
  const std::string text = read("t.fbs");
  std::string schema;
  for (const std::string_view line : split(text, "\n"))
    schema.append(trimmed(line.substr(0, line.find("//")))).append(" ");
  return schema;
}

void check_has(const std::string& schema, const Words& parts) {
  INFO(schema);
  for (const std::string& part : parts) {
    INFO(part);
    CHECK(contains(schema, part));
  }
}

}  // namespace

TEST_CASE("init finds keys, references and optional scalars in tables") {
  const Scratch scratch;
  check_has(
      schema_for(
          {{"types.csv", "name,id,is_rare\nfire,1,0\nice,2,1"},
           {"moves.csv", "id,type_id,target_id,power,code,mass\n1,1,1,40,007,1\n2,2,2,,008,2.5"},
           {"chart.csv", "attacker,defender,factor\na,a,1\na,b,2\nb,a,3"},
           {"waves.csv", "monster,count\nbat,1\nbat,2"}}),
      {"table Type { id: int (key); name: string; is_rare: bool; }",
       R"(type_id: int (ref: "types"); target_id: int; power: int = null; code: string; mass: double;)",
       R"(id: string (key, made_of: "attacker, defender");)", R"(moves: [Move] (mods: "extend");)",
       "waves: [Wave];"});
  CHECK(codes_of({"check", mod_with("moves: {1: {type_id: 7}}")}) == "unknown-reference");
  CHECK(value_in(build({mod_with(R"(chart: {"a:b": {factor: += 100%}})")}),
                 R"(chart["a:b"].factor)") == "4");
}

TEST_CASE("init gives unlike lists in one file a field each, and like lists one collection") {
  const Scratch scratch;
  check_has(schema_for({{"game.json", R"({"items": [{"id": "a", "mass": 1}, {"id": "b", "mass": 2}],
                                          "spells": [{"id": "q", "mana": 3}, {"id": "r", "mana": 4}]})"}}),
            {R"(items: [Item] (mods: "extend");)", R"(spells: [Spell] (mods: "extend");)"});
  check_has(schema_for({{"drops.json", R"({"bat": [{"id": "a", "odds": 1}, {"id": "b", "odds": 2}],
                                           "orc": [{"id": "a", "odds": 3}, {"id": "c", "odds": 4}]})"}}),
            {R"(drops: [DropEntry] (mods: "extend");)"});
}

TEST_CASE("init tells collections from tables, and gives one shape one table") {
  const Scratch scratch;
  check_has(
      schema_for(
          {{"ores.json", R"({"tin": {"mass": 1}, "gold": {"mass": 3}})"},
           {"units/bat.json",
            R"({"hp": {"min": 1, "max": 2}, "bite": {"min": 1, "max": 2.5}, "cost": {"tin": 1}, "drops": ["tin"]})"},
           {"units/orc.json",
            R"({"hp": {"min": 5, "max": 9}, "bite": {"min": 0, "max": 1}, "cost": {"gold": 2}, "drops": "gold"})"},
           {"talk.json",
            R"({"say": "a", "next": [{"say": "b", "next": [{"say": "c", "next": [{"say": "d"}]}]}]})"}}),
      {R"(ores: [Ore] (mods: "extend");)", "table Range { min: int; max: double; }",
       "hp: Range; bite: Range;", R"({ id: string (key, ref: "ores"); value: int; })",
       R"(drops: [string] (ref: "ores");)", "table NextItem { say: string; next: [NextItem]; }"});
}

TEST_CASE("init uses json only at the deepest place that has no one shape") {
  const Scratch scratch;
  check_has(schema_for({{"loot-tables.json", R"([null,
        {"id": "a", "grid": [[1, 2], [3]], "cost": {"amount": 3}, "pairs": [["x", 1], ["y", 2]], "mixed": [1, "a"], "copy-from": "b"},
        {"id": "b", "grid": [], "cost": {"amount": "5 g"}, "huge": 9007199254740993}])"}}),
            {"table GridRow { items: [int]; }", "table Cost { amount: string (json); }",
             "table Pair { first: string; second: int; }", "mixed: [string] (json);",
             R"(copy_from: string (ref: "loot_tables", also: "copy-from");)", "huge: long = null;",
             R"(loot_tables: [LootTable] (mods: "extend", also: "loot-tables");)"});
}

TEST_CASE("init takes awkward names, and files that only a path tells apart") {
  const Scratch scratch;
  check_has(
      schema_for(
          {{"Boss Fights.csv",
            "Bosses of the game\n#,Name,Base HP,2nd form?,\"Size, m\",size.w\n1,Ogre,10,true,1,2"},
           {"monk/stats.csv", "stat,value\nstr,1"},
           {"mage/stats.csv", "stat,value\nstr,2"},
           {"armors.rul", "armors:\n- type: A\n- type: B"},
           {"version.json", R"({"version": 3, "date": "today"})"}}),
      {R"(name: string (key); number: int (also: "#"); base_hp: int (also: "Base HP"); _2nd_form: bool (also: "2nd form?");)",
       R"(monk_stats: [Stat] (mods: "extend", also: "monk/stats.csv");)",
       R"(armors: [Armor] (mods: "extend", also: "armors.rul");)"});
  CHECK(value_in(build({"--strict"}), "version_data.version") == "3");
  CHECK(shell("flatc --cpp -I " + in_source("schema") + " t.fbs").status == 0);
}

TEST_CASE("init joins numbered files, but no tables that share only a wrapper") {
  const Scratch scratch;
  const std::string map = R"({"width": 3, "height": 4})";
  check_has(
      schema_for(
          {{"Map001.json", map},
           {"Map002.json", map},
           {"Map003.json", map},
           {"db/mobs.yml", "Header: {Type: MOB}\nBody: [{Id: 1, Hp: 5, Atk: 1}, {Id: 2, Hp: 6}]"},
           {"db/pets.yml", "Header: {Type: PET}\nBody: [{Id: 1, Egg: a, Food: b}, {Id: 2}]"}}),
      {R"(maps: [Map] (mods: "extend", also: "Map*.json");)",
       "table Mob { Id: int (key); Hp: int; Atk: int = null; }",
       "table Pet { Id: int (key); Egg: string; Food: string; }"});
}

TEST_CASE("init takes a matrix, and the types that a sheet declares") {
  const Scratch scratch;
  check_has(
      schema_for(
          {{"chart.csv", ",fire,ice\nfire,1,2\nice,0.5,1"},
           {"items.csv",
            "id,code,mass,slots\nint,string,float,int[]\nNumber,Code,Mass,Slots\n1,10,2,\"1,2\""}}),
      {"(key, also: \"(blank)\")", "code: string; mass: double; slots: [int];"});
  const Pack pack = build({"--strict"});
  CHECK(value_in(pack, "chart.ice.fire") == "0.5");
  CHECK(value_in(pack, "items") == R"({"1":{"code":"10","mass":2,"slots":[1,2]}})");
}

TEST_CASE("init points to the row that spoils a key, and to rows that it takes for notes") {
  const Scratch scratch;
  write("in/items.csv", "id,hp\na,1\nb,1\n#c,1\nd,null\nb,1");
  check_has(output_of({"init", "in", "--name", "t"}), {"items.csv:4", "items.csv:5"});
  check_has(read("t.fbs"), {"No key, because of the row at items.csv:6"});
}

TEST_CASE("init reads a workbook as it looks") {
  const Scratch scratch;
  TestWorkbook{"Sheet1",
               {{"id", "yields", "", "drop", "steps", ""},
                {"", "food", "gold"},
                {"farm", "2", "0", "hay", "1", "2"},
                {"", "", "", "egg"},
                {"mine", "0", "3", "ore"}},
               {"A1:A2", "B1:C1", "D1:D2", "E1:F2", "A3:A4"}}
      .write("Sites.xlsx");
  output_of({"init", "Sites.xlsx", "--name", "t"});
  CHECK(value_in(build({"--strict"}), "sites.farm") ==
        R"({"drop":["hay","egg"],"steps":[1,2],"yields":{"food":2,"gold":0}})");
}

TEST_CASE("init names what it cannot read, and then writes nothing") {
  const Scratch scratch;
  const auto refusal = [](const std::string& file, const std::string& text) {
    std::filesystem::remove_all("in");
    const Ran ran = run({"init", std::string(folder_of(write("in/" + file, text))), "--name", "t"});
    CHECK_FALSE((std::filesystem::exists("t.fbs") || std::filesystem::exists("rulepack.yaml")));
    return ran.err;
  };
  CHECK(refusal("a.json", "[{\"id\": 1},\n{").starts_with("in/a.json:2"));
  CHECK(contains(refusal("a.json", R"([{"id": 1, "x": 1, "x": 2}])"), "written twice"));
  CHECK(contains(refusal("map.csv", "1,2\n3,4"), "has no header"));
  CHECK(contains(refusal("a.ods", "?"), "save it as .xlsx"));
}

TEST_CASE("init never overwrites, and says what it left out") {
  const Scratch scratch;
  write("in/a.csv", "id,# why,\nx,because,7");
  write("in/b.xml", "<b/>");
  CHECK(run({"init", "in", "--name", "No Good"}).status == 2);
  const Json result = Json::parse(output_of({"init", "in", "--name", "t", "--format", "json"}));
  CHECK(result["files"] == Json{"t.fbs", "rulepack.yaml"});
  CHECK(result["ruleset"] == build({}).ruleset_hash().hex());
  check_has(result["advice"].dump(), {"b.xml", "B of a.csv and C of a.csv", "position"});
  write("t.fbs", "mine");
  CHECK(run({"init", "in", "--name", "t"}).status == 2);
  CHECK(run({"init", "in", "--name", "u"}).status == 2);
  CHECK((read("t.fbs") == "mine" && !std::filesystem::exists("u.fbs")));
}

}  // namespace rulepack::testing
