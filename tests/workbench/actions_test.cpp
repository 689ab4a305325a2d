#include "tests/workbench/asking.h"

namespace rulepack::testing {
namespace {

// Gives the new text, or the code of the first error. A digit in the path is an index.
std::string after_action(const std::string& mod, const std::string& action, const std::string& path,
                         const std::string& text,
                         compiler::Json arguments = compiler::Json::object()) {
  compiler::Json steps = compiler::Json::array();
  for (const std::string_view step : compiler::split(path, "."))
    steps.push_back(step.size() == 1 ? compiler::Json(step[0] - '0') : compiler::Json(step));
  arguments.update({{"action", action}, {"paths", compiler::Json::array({steps})}, {"text", text}});
  compiler::Json result = ask_of_draft("edit", mod, arguments);
  return result["ok"] == true ? result["text"] : result["diagnostics"][0]["code"];
}

}  // namespace

TEST_CASE("a cell's new value goes into the text, which keeps its comments and layout") {
  const std::string block =
      "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 3 # why\n\n# end\n";
  const std::string json =
      "{\n  \"name\": \"M\",\n  \"units\": {\"scout\": {\"moves\": 3, \"cost\": 9}}\n}";
  const std::vector<std::array<std::string, 4>> cases{
      {block, "units.scout.moves", "4",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 4 # why\n\n# end\n"},
      {block, "units.scout.name", "No: 1",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 3 # why\n    name: \"No: 1\"\n\n# "
       "end\n"},
      {block, "units.scout.moves", "", "name: M # mine\n# fast\n# why\n\n# end\n"},
      {block, "units.scout.moves", "+= 100%",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 6 # why\n\n# end\n"},
      {block, "units.scout.moves", "+= 100", "out-of-range"},
      {"name: M", "techs.pottery.cost", "9", "name: M\n\ntechs:\n  pottery: {cost: 9}\n"},
      {"name: M\nunits:\n", "units.scout.cost", "9", "name: M\nunits: {scout: {cost: 9}}\n"},
      {"name: M\nbuildings: {granary: {food: 3}}", "buildings.granary.yields.food", "4",
       "name: M\nbuildings: {granary: {food: 4}}"},
      {"name: M\nunits:\n  all: {moves: 3}\n", "units.scout.moves", "",
       "name: M\nunits:\n  all: {moves: 3}\n  scout: {moves: 2}\n"},
      {block, "units.scout.moves", "*2",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 6 # why\n\n# end\n"},
      {block, "units.scout.moves", "+1",
       "name: M # mine\nunits:\n  # fast\n  Scout:\n    moves: 4 # why\n\n# end\n"},
      {"name: M\nunits:\n  scout: &a {cost: 5}\n  worker: *a\n", "units.scout.cost", "6",
       "name: M\nunits:\n  scout: &a {cost: 6}\n  worker: {<<: *a, cost: 5}\n"},
      {"name: M\nunits:\n  scout: &a {cost: 5}\n  worker: *a\n", "units.worker.cost", "6",
       "name: M\nunits:\n  scout: &a {cost: 5}\n  worker: {<<: *a, cost: 6}\n"},
      {"name: M\nunits: {", "units.scout.cost", "9", "syntax"},
      {json, "units.scout.moves", "2",
       "{\n  \"name\": \"M\",\n  \"units\": {\"scout\": {\"cost\": 9}}\n}"},
      {json, "units.scout.cost", "",
       "{\n  \"name\": \"M\",\n  \"units\": {\"scout\": {\"moves\": 3}}\n}"},
      {json, "startEra", "modern",
       json.substr(0, json.size() - 2) + ",\n  \"startEra\": \"modern\"\n}"},
  };
  for (const auto& [text, path, value, expected] : cases) {
    INFO(text << '\n' << path << " = " << value);
    CHECK(after_action(text, value.empty() ? "reset" : "set", path, value) == expected);
  }
}

TEST_CASE("an edit of one item leaves the list's other items and their comments") {
  const std::string start = "name: M\ncivs:\n  rome:\n    cityNames:\n";
  const std::string mod = start + "      - Aa # first\n      - Bb\n";
  const std::string list = "civs.rome.cityNames";
  CHECK(after_action(mod, "set", list + ".1", "Cc") == start + "      - Aa # first\n      - Cc\n");
  CHECK(after_action(mod, "add", list, "Cc") == mod + "      - Cc\n");
  CHECK(after_action(mod, "remove", list + ".1", "") == start + "      - Aa # first\n");
  CHECK(after_action(mod, "raise", list + ".1", "") == start + "      - Bb\n      - Aa # first\n");
  CHECK(after_action(mod, "raise", list + ".0", "") == "usage");
  CHECK(after_action(mod, "set", list + ".2", "Cc") == "unknown-path");
}

TEST_CASE("an item that is a table keeps its layout, and moves with its comments") {
  const std::string start = "name: M\ncreatures:\n  goblin:\n    attacks:\n";
  const std::string first = "      # bite\n      - Damage: 1 # weak\n        element: fire # hot\n";
  const std::string second = "      - {damage: 2} # claw\n";
  const auto after = [&](const std::string& action, const std::string& path,
                         const std::string& text) {
    return after_action(start + first + second, action, "creatures.goblin.attacks." + path, text,
                        of_dungeon);
  };
  CHECK(after("set", "0.damage", "3") ==
        start + "      # bite\n      - Damage: 3 # weak\n        element: fire # hot\n" + second);
  CHECK(after("raise", "1", "") == start + second + first);
}

TEST_CASE("a table or a union's member that the mod took away comes back as it was") {
  const Scratch scratch;
  const auto after = [](const std::string& entry, const std::string& action,
                        const std::string& path, const std::string& text) {
    return after_action("name: M\ncreatures:\n  " + entry + "\n", action, "creatures." + path, text,
                        of_dungeon);
  };
  CHECK(after("warden: {footprint: null}", "add", "warden.footprint", "") == "name: M\n");

  CHECK(contains(after("king: {$from: warden, footprint: null}", "add", "king.footprint", ""),
                 "footprint: {"));

  write("earlier.yaml", "name: E\ncreatures: {goblin: {power: {Summon: {creature: newt}}}}");
  compiler::Json stacked = of_dungeon;
  stacked["inputs"] = {"earlier.yaml"};
  CHECK(after_action("name: M\ncreatures: {goblin: {power: {Aura: {}}}}\n", "set",
                     "creatures.goblin.power", "Summon", stacked) == "name: M\n");
}

TEST_CASE("the reset of an entry under `all` writes out only what `all` changes") {
  const std::string mod = "name: M\ntreasures:\n  all: {price: += 10}\n";
  CHECK(after_action(mod, "reset", "treasures.crown", "", of_dungeon) ==
        mod + "  crown: {price: 900}\n");
}

TEST_CASE("a new member that is too long for one line is written as a block") {
  const std::string text =
      after_action("name: M\n", "set", "units.scout.blurb", std::string(110, 'a'));
  CHECK(text == "name: M\n\nunits:\n  scout:\n    blurb: " + std::string(110, 'a') + "\n");
}

TEST_CASE("a list that was dropped for a faulty item is not overwritten from the game's list") {
  const std::string list = "creatures.goblin.loot";
  CHECK(after_action("name: M\ncreatures: {goblin: {loot: [crown, [1]]}}", "add", list, "crown",
                     of_dungeon) == "cannot-edit");
  // These two lists have errors too, but the rules have them as they are.
  CHECK(after_action("name: M\ncreatures: {goblin: {loot: [crown, gem]}}", "remove", list + ".1",
                     "", of_dungeon) == "name: M\ncreatures: {goblin: {loot: [crown]}}");
  CHECK(contains(
      after_action("name: M\ntreasures: {penny: null}", "set", list + ".0", "crown", of_dungeon),
      "crown"));
}

TEST_CASE("entries are added, copied and removed, and a union gets a valid member") {
  const auto after = [](const std::string& action, const std::string& path,
                        const std::string& text) {
    return after_action("name: M\n", action, path, text, of_dungeon);
  };
  CHECK(after("copy", "creatures.goblin", "imp") ==
        "name: M\n\ncreatures:\n  imp: {$from: goblin}\n");
  CHECK(after("copy", "creatures.goblin", "newt") == "bad-id");
  CHECK(after("remove", "treasures.penny", "") == "name: M\n\ntreasures:\n  penny: null\n");
  for (const std::string& text :
       {after("add", "creatures", "imp"), after("set", "creatures.goblin.power", "Summon")}) {
    INFO(text);
    compiler::Json review = ask_of_draft("review", text, of_dungeon);
    CHECK(review["ok"] == true);
    CHECK(review["rows"]["creatures"].size() == 1);
  }
}

TEST_CASE("where mods replace entries, a cell's edit keeps the entry's other fields") {
  const compiler::Json on_islets{{"baseline", "data/unciv/Islets"}};
  const std::string text = after_action("name: M\n", "set", "units.Clubman.cost", "9", on_islets);
  CHECK(text == "name: M\n\nunits:\n  Clubman: {$mode: edit, cost: 9}\n");
  CHECK(after_action(text, "reset", "units.Clubman.cost", "", on_islets) == "name: M\n\n");
}

}  // namespace rulepack::testing
