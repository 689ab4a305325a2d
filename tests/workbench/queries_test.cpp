#include "tests/workbench/asking.h"

namespace rulepack::testing {

TEST_CASE("a review shows the sound part of a faulty mod, by display names") {
  compiler::Json review =
      ask_of_draft("review", "name: M\nunits: {scout: {name: Ranger, cost: 50, moves: 99}}");
  CHECK(review["ok"] == false);
  CHECK(review["rows"]["units"].size() == 1);
  CHECK(review["refused"].dump() == R"([{"path":["units","scout","moves"],"text":"99"}])");
  compiler::Json item = review["digest"]["groups"][0]["items"][0];
  CHECK(item["name"] == "Ranger");
  CHECK(item["lines"].dump() ==
        R"([{"label":"Cost","before":"25","after":"50","isChange":true,"trend":"+100%"}])");
}

TEST_CASE("a form has each value with its old one, and the entries that name this one") {
  compiler::Json arguments = of_dungeon;
  arguments["path"] = {"treasures", "crown"};
  compiler::Json filled =
      ask_of_draft("form", "name: M\ntreasures: {crown: {price: 7}}", arguments);
  std::map<std::string, compiler::Json> parts;
  for (const compiler::Json& part : filled["form"]["parts"]) parts[part["label"]] = part;
  CHECK(parts["Price"]["text"] == "7");
  CHECK(parts["Price"]["was"] == "900");
  CHECK(filled["mentions"][0]["path"][0] == "creatures");
}

TEST_CASE("a download is read back, and names what it does not hold") {
  const std::string mod = "name: M\ntreasures: {crown: {price: += 1}}\ncreatures: {newt: null}";
  const auto shared_as = [&](const std::string& form) {
    compiler::Json arguments = of_dungeon;
    arguments["to"] = form;
    return ask_of_draft("share", mod, arguments);
  };
  const compiler::Json hash = shared_as("pack")["ruleset"];
  for (const std::string form : {"text", "zip", "json", "yaml", "address"}) {
    INFO(form);
    compiler::Json download = shared_as(form);
    CHECK(download["ruleset"] == hash);
    CHECK(download["losses"].dump() == "[]");
  }
  compiler::Json workbook = shared_as("xlsx");
  CHECK(workbook["ruleset"] != hash);
  CHECK(workbook["losses"].dump() == R"(["it does not remove creatures.newt"])");
}

TEST_CASE("a workbook leaves out a value that no cell can hold, and says so if the mod set it") {
  const Scratch scratch;
  const std::string long_text(40'000, 'a');
  write("lore.fbs", "table Lore { old: string; young: string; } root_type Lore;");
  write("lore.yaml", "old: " + long_text);
  const compiler::Json arguments{{"game", "lore.fbs"}, {"baseline", "lore.yaml"}, {"to", "xlsx"}};
  CHECK(ask_of_draft("share", "name: M\nyoung: b", arguments)["losses"].dump() == "[]");
  CHECK(ask_of_draft("share", "name: M\nyoung: " + long_text, arguments)["losses"].dump() ==
        R"(["it lacks young"])");
}

TEST_CASE("what is dropped on the page is sorted into a game, mods and data") {
  const auto sorted = [](const std::vector<std::string>& inputs) {
    compiler::Session session(&compiler::disk());
    session.write("plants.csv", "id,height\nfern,3\n");
    session.write("cheap.yaml", "units: {scout: {cost: 1}}");
    compiler::Json opened = compiler::Json::parse(
        answer(session.workspace(), "open", compiler::Json{{"inputs", inputs}}.dump()).json);
    std::string words = opened.value("id", "no game");
    for (const compiler::Json& thing : opened["things"])
      words += ", " + thing["kind"].get<std::string>();
    return words;
  };
  CHECK(sorted({"data/dungeon"}) == "dungeon, game");
  CHECK(sorted({"data/dungeon/dungeon.fbs"}) == "no game, schema");
  CHECK(sorted({"data/dungeon/dungeon.fbs", "data/dungeon/baseline.yaml"}) ==
        "dungeon, schema, baseline");
  CHECK(sorted({"data/unciv/Islets", "data/unciv/mods/Mangroves"}) == "unciv, baseline, native");
  CHECK(sorted({"plants.csv"}) == "no game, data");
  CHECK(sorted({"cheap.yaml"}) == "no game, mod");
}

}  // namespace rulepack::testing
