#include "tests/support/editor.h"

namespace rulepack::testing {
namespace {

const char* const dungeon_project =
    "game: data/dungeon/dungeon.fbs\nbaseline: data/dungeon/baseline.yaml";

// A game whose baseline has just that item.
void write_shop_with(const std::string& item) {
  game_with("table Item { id: string (key); }", R"(items: [Item]; gift: string (ref: "items");)",
            "items: {" + item + ": {}}");
  write("rulepack.yaml", "game: g.fbs\nbaseline: base.yaml");
}

const char* const gift_of_rope = "name: M\ngift: rope";

}  // namespace

TEST_CASE("the server marks unsaved text in UTF-16 columns, and its fix clears the mark") {
  const Scratch scratch;
  Editor editor;
  editor.open("my mod é.yaml", "name: M\r\nunits: {scout: {name: 😀é, mo¦vs: 3}} # kept");
  const Json marks = editor.marks("my mod é.yaml");
  REQUIRE(marks.size() == 1);
  CHECK(marks[0]["range"].dump() ==
        R"({"start":{"line":1,"character":27},"end":{"line":1,"character":31}})");
  const std::string fixed =
      editor.edited(editor.at_cursor("codeAction")[0]["edit"]["changes"].front()[0]);
  CHECK(fixed == "name: M\r\nunits: {scout: {name: 😀é, moves: 3}} # kept");
  editor.open("my mod é.yaml", fixed);
  CHECK(editor.marks("my mod é.yaml") == Json::array());
}

TEST_CASE("the server leaves other YAML and JSON alone") {
  const Scratch scratch;
  Editor editor;
  for (const auto& [file, text] :
       {std::pair("ci.yml", "name: CI\non: push\njobs: {a: ¦}"),
        {"package.json", R"({"name": "x", "version": "1", "scripts": {¦}})"},
        {"list.json", "[1, ¦"},
        {"notes.yaml", "name: [broken"}}) {
    editor.open(file, text);
    CHECK(editor.marks(file) == Json::array());
    CHECK(editor.at_cursor("hover").is_null());
  }
}

TEST_CASE("completion works in half-typed text") {
  const Scratch scratch;
  Editor editor;
  const std::string json = R"({"format": "tessera4x-mod/1", )";
  const std::vector<std::array<std::string, 4>> cases{
      {"a.yaml", "name: M\nun¦", "units", "name: M\nunits: "},
      {"a.yaml", "units:\n  spe¦\n  scout: {}", "spearman", "units:\n  spearman: \n  scout: {}"},
      {"a.yaml", "units:\n  Spearman:\n    cost: 5\n    ¦", "strength",
       "units:\n  Spearman:\n    cost: 5\n    strength: "},
      {"a.yaml", "units:\n  spearman:\n    ¦\n    cost: 5", "cost", ""},
      {"a.yaml", "units: {spearman: {¦", "range", ""},
      {"a.yaml", "units: {archer: {ran¦: 2}}", "range", "units: {archer: {range: 2}}"},
      {"a.yaml", "units: {archer: {\nstartEra: m¦", "modern",
       "units: {archer: {\nstartEra: modern"},
      {"a.yaml", "description: |\n  it's {\nvictories: {concord: ¦}", "false",
       "description: |\n  it's {\nvictories: {concord: false}"},
      {"a.yaml", "units: {}\n# un¦", "techs", ""},
      {"a.yaml", "units: {}\n$v¦", "$version", "units: {}\n$version: "},
      {"a.json", json + "¦}", "units", json + R"("units": })"},
      {"a.json", json + "¦}", "$version", ""},
      {"a.json", json + R"("units": {"¦"}})", "scout", json + R"("units": {"scout"}})"},
      {"a.json", json + R"("startEra": "m¦)", "modern", json + R"("startEra": "modern")"},
  };
  for (const auto& [file, text, label, expected] : cases) {
    INFO(text);
    CHECK(editor.completed(file, text, label) == expected);
  }
}

TEST_CASE("hover gives the help, the bounds, the baseline's value and the result") {
  const Scratch scratch;
  CHECK(Editor().hover("a.yaml", "name: M\nunits: {Spearman: {strength: +=¦ 2}}") ==
        "strength: a whole number from 1 to 300\nIts power in close combat and in "
        "defence.\n\nBaseline: 11\nWith this mod: 13");
}

TEST_CASE("a studio's game comes from rulepack.yaml, and its references lead to their entries") {
  const Scratch scratch;
  write("rulepack.yaml", dungeon_project);
  Editor editor;
  const std::string start = "name: M\ncreatures:\n  brute: {$template: true}\n  ogre:\n    ";
  CHECK(editor.completed("mods/a.yaml", start + "loot:\n      add: [pe¦]", "penny")
            .ends_with("[penny]"));
  CHECK(editor.completed("mods/a.yaml", start + "$from: ¦", "goblin").ends_with("$from: goblin"));
  editor.open("mods/a.yaml", start + "$from: br¦ute");
  CHECK(editor.at_cursor("definition")["range"]["start"]["line"] == 2);
  editor.open("mods/a.yaml", start + "{$from: goblin, loot: [pe¦nny]}");
  CHECK(editor.at_cursor("definition")["uri"] == Editor::uri_of("data/dungeon/baseline.yaml"));
  CHECK(editor.marks("mods/a.yaml") == Json::array());

  // The mod follows the baseline's unsaved text, and then the disk again.
  std::string baseline = read("data/dungeon/baseline.yaml");
  for (std::size_t at = 0; (at = baseline.find("penny")) != std::string::npos;)
    baseline.replace(at, 5, "pound");
  editor.open("data/dungeon/baseline.yaml", baseline);
  CHECK(editor.marks("mods/a.yaml")[0]["code"] == "unknown-reference");
  editor.close("data/dungeon/baseline.yaml");
  CHECK(editor.marks("mods/a.yaml") == Json::array());
}

TEST_CASE("a part is checked with its mod, and a mod with those that it requires") {
  const Scratch scratch;
  write("rulepack.yaml", dungeon_project);
  Editor editor;
  for (const std::string file :
       {"data/dungeon/stack/blizzard.yaml", "data/dungeon/stack/winter/creatures/frost.yaml"}) {
    editor.open(file, read(file));
    CHECK(editor.marks(file) == Json::array());
    editor.open(file, read(file) + "\nweather: 1");
    CHECK(editor.marks(file).size() == 1);
    editor.close(file);
  }
}

TEST_CASE("in Unciv's folders, uniques and their parameters are completed and explained") {
  const Scratch scratch;
  Editor editor({{"baseline", "data/unciv/Islets"}, {"uniques", "data/unciv/uniques.md"}});
  const std::string file = "Wharves/jsons/Buildings.json";
  const auto with = [](const std::string& unique) {
    return R"([{"uniques": [")" + unique + R"("], "name": "Wharf", "cost": 5}])";
  };
  CHECK(editor.completed(file, with("Sh¦"), "Shelters [mapUnitFilter] units") ==
        with("Shelters [mapUnitFilter] units"));
  CHECK(editor.completed(file, with("¦"), "Rides out storms").empty());
  CHECK(editor.completed(file, with("Shelters [{Land} {C¦}] units"), "Clubman") ==
        with("Shelters [{Land} {Clubman}] units"));
  CHECK(editor.completed(file, with("Gain [5] [¦"), "Gold") == with("Gain [5] [Gold"));
  CHECK(editor.completed(file, with("Unbuildable <at¦>"), "at high tide") ==
        with("Unbuildable <at high tide>"));
  CHECK(editor.completed(file, "[{name: Wharf\nrequiredTech: ¦}]", "Tilling") ==
        "[{name: Wharf\nrequiredTech: \"Tilling\"}]");
  CHECK(editor.hover(file, with("Ga¦in [5] [Gold]")) ==
        "Gain [amount] [stat]\nA gift, once.\nApplies to Triggerable.");
  editor.open(file, with("Shelters [Club¦man] units <at hihg tide>"));
  CHECK(editor.marks(file)[0]["code"] == "unknown-unique");
  CHECK(editor.at_cursor("definition")["uri"] ==
        Editor::uri_of("data/unciv/Islets/jsons/Units.json"));
}

TEST_CASE("changes to ranges apply in order, by UTF-16 columns") {
  const Scratch scratch;
  Editor editor;
  const auto range = [](int line, int column, int end_line, int end_column) {
    return Json{{"start", {{"line", line}, {"character", column}}},
                {"end", {{"line", end_line}, {"character", end_column}}}};
  };
  const auto change = [&](const std::vector<Json>& changes) {
    editor.tell("textDocument/didChange", {{"textDocument", {{"uri", Editor::uri_of("a.yaml")}}},
                                           {"contentChanges", changes}});
    return editor.marks("a.yaml");
  };
  editor.open("a.yaml", "name: M\r\nunits: {scout: {name: 😀é, movs: 3}}");
  CHECK(change({{{"range", range(1, 30, 1, 30)}, {"text", "e"}}}) == Json::array());
  // The second range is in the text that the first change leaves.
  Json marks = change({{{"range", range(0, 7, 1, 7)}, {"text", "\n\nunits:\n  "}},
                       {{"range", range(3, 29, 3, 30)}, {"text", "99"}}});
  REQUIRE(marks.size() == 1);
  CHECK(marks[0]["code"] == "out-of-range");
  CHECK(marks[0]["range"] == range(3, 29, 3, 31));
  CHECK(change({{{"range", range(3, 29, 3, 31)}, {"text", "3"}}}) == Json::array());
}

TEST_CASE("a client that can watch files is asked to, and open mods follow what it reports") {
  const Scratch scratch;
  write_shop_with("rope");
  CHECK(Editor().tell("initialized", {}).is_null());
  Editor editor({}, /*can_watch=*/true);
  Json request = editor.tell("initialized", {});
  CHECK(request["method"] == "client/registerCapability");
  Json watch = request["params"]["registrations"][0];
  CHECK(watch["method"] == "workspace/didChangeWatchedFiles");
  const std::string pattern = watch["registerOptions"]["watchers"][0]["globPattern"];
  REQUIRE((pattern.starts_with("**/*.{") && pattern.ends_with("}")));
  const std::string extensions = pattern.substr(6, pattern.size() - 7);
  for (const char* extension : {"yaml", "json", "csv", "xlsx", "fbs", "md", "rulepack"})
    CHECK(std::ranges::count(compiler::split(extensions, ","), extension) == 1);

  const auto after_changes_to = [&](const Words& files) {
    Json changes;
    for (const std::string& file : files)
      changes.push_back({{"uri", Editor::uri_of(file)}, {"type", 2}});
    editor.tell("workspace/didChangeWatchedFiles", {{"changes", changes}});
    return editor.codes("a.yaml");
  };
  editor.open("a.yaml", gift_of_rope);
  CHECK(editor.marks("a.yaml") == Json::array());
  write_shop_with("lamp");

  CHECK(after_changes_to({"other.yaml", "base.yaml"}) == Words{"unknown-reference"});
  game_with("table Item { id: string (key); }", "items: [Item]; gift: string;",
            "items: {lamp: {}}");
  CHECK(after_changes_to({"g.fbs"}).empty());
}

TEST_CASE("a changed setting applies to open mods at once, and an emptied one gives way") {
  const Scratch scratch;
  write_shop_with("lamp");
  write("later.yaml", "{game: g, rules: {items: {rope: {}}}}");
  Editor editor;
  const auto after_setting = [&](const std::string& section, const Json& baseline) {
    editor.tell("workspace/didChangeConfiguration",
                {{"settings", {{section, {{"baseline", baseline}}}}}});
    return editor.codes("a.yaml");
  };
  editor.open("a.yaml", gift_of_rope);
  CHECK(after_setting("python", "later.yaml") == Words{"unknown-reference"});
  CHECK(after_setting("rulepack", "later.yaml").empty());
  CHECK(after_setting("rulepack", "") == Words{"unknown-reference"});
}

TEST_CASE("the server answers a bad message with an error, and goes on") {
  const Scratch scratch;
  Editor editor;
  CHECK(editor.exchange(5)["error"]["code"] == -32700);
  CHECK(editor.exchange({{"id", 1}, {"method", "dance"}})["error"]["code"] == -32601);
  CHECK(editor.exchange({{"id", 1}, {"method", "textDocument/hover"}})["error"]["code"] == -32602);
  CHECK(editor.completed("a.yaml", "¦", "units") == "units: ");
}

}  // namespace rulepack::testing
