// An edit changes just the wanted values and keeps every comment, or is refused with the reason.
#include "compiler/rewrite/proved_edit.h"

#include "compiler/host/disk.h"
#include "compiler/workspace/workspace.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

const Options on_dungeon{.game = "data/dungeon/dungeon.fbs",
                         .baseline = "data/dungeon/baseline.yaml"};
const Options on_islets{.baseline = "data/unciv/Islets"};

// The new text, or else the message of the refusal. With no value, the path is reset.
std::string after_edit(const std::string& text, const std::string& path, std::optional<Json> value,
                       Options options = {}) {
  options.inputs.push_back(write(text.starts_with('{') ? "m.json" : "m.yaml", text));
  options.loose_files_include = true;
  Report ignored;
  Workspace workspace(disk());
  const std::vector<ModInput> mods = workspace.open_mods(options, ignored);
  const Assignment assignment{parse_path(path).value(), std::move(value)};
  Report report;
  std::string edited;
  report.attempt([&] {
    edited = proved_edit(options.loaded, mods, mods.size() - 1, {&assignment, 1}, report);
  });
  return report.failed() ? report.first_error().message : edited;
}

}  // namespace

TEST_CASE("an edit never writes through an anchor into another entry") {
  const Scratch scratch;
  const std::string text = "name: M\nunits:\n  archer: &keen {sight: 3}\n  scout: {<<: *keen}\n";
  CHECK(after_edit(text, "units.archer.sight", 4) ==
        "name: M\nunits:\n  archer: &keen {sight: 4}\n  scout: {sight: 3, <<: *keen}\n");
  CHECK(after_edit(text, "units.scout.sight", 4) ==
        "name: M\nunits:\n  archer: &keen {sight: 3}\n  scout: {sight: 4, <<: *keen}\n");
  CHECK(after_edit("name: M\nunits:\n  archer: &keen {sight: 3}\n", "units.archer.cost", 9) ==
        "name: M\nunits:\n  archer: &keen {sight: 3, cost: 9}\n");
}

TEST_CASE("an edit knows short forms, made ids, other names, JSON and derived fields") {
  const Scratch scratch;
  game_with(R"(struct At { x: int; y: int; }
               table Hit { id: string (key, made_of: "a"); a: string; hp: int (also: "Base HP"); at: At;
                           extra: string (json); twice: int (derive: "2 * hp"); })",
            R"(hits: [Hit] (mods: "extend");)", "hits: [{a: k, hp: 1}]");
  const auto edited = [](const std::string& fields, const std::string& path, const Json& value) {
    return after_edit("name: M\nhits: [{a: k, " + fields + "}]", "hits.k." + path, value,
                      {.game = "g.fbs", .baseline = "base.yaml"});
  };
  CHECK(edited("Base HP: 2", "hp", 3).ends_with("[{a: k, Base HP: 3}]"));
  CHECK(edited("at: [1, 2]", "at.y", 3).ends_with("[{a: k, at: [1, 3]}]"));
  CHECK(edited("extra: 1", "extra", {{"b", "10"}}).ends_with(R"([{a: k, extra: {b: "10"}}])"));
  CHECK(contains(edited("hp: 2", "twice", 9), "is derived"));
}

TEST_CASE("an edit of one entry in a list of keys leaves the others alone") {
  const Scratch scratch;
  const std::string text = "name: M\nunits:\n  scout, archer: {cost: 30}\n";
  CHECK(after_edit(text, "units.scout.cost", 31) == text + "  scout: {cost: 31}\n");
  CHECK(after_edit(text, "units.scout.cost", std::nullopt) == text + "  scout: {cost: 25}\n");
}

TEST_CASE("an edit keeps the comments inside the text that it replaces or removes") {
  const Scratch scratch;
  CHECK(after_edit(
            "name: M\ncivs:\n  rome:\n    cityNames: # old\n    - A # first\n    # soon\n    - B\n",
            "civs.rome.cityNames", Json{"C"}) ==
        "name: M\ncivs:\n  rome:\n    cityNames: # old\n    # first\n    # soon\n    - C\n");
  const std::string head = R"({"format": "tessera4x-mod/1", "name": "M", "units": {"scout": {)";
  CHECK(after_edit(head + "\n  \"cost\": 9, // cheap\n  \"moves\": 3\n}}}", "units.scout.cost",
                   std::nullopt) == head + "\n  // cheap\n  \"moves\": 3\n}}}");
  CHECK(after_edit(head + "\n  \"cost\": 9 // cheap\n}}}", "units.scout.moves", 3) ==
        head + "\n  \"cost\": 9, // cheap\n  \"moves\": 3\n}}}");
}

TEST_CASE("an edit says that it is one wherever the entry would otherwise be replaced") {
  const Scratch scratch;
  CHECK(after_edit("name: M\n$mode: replace\n", "treasures.crown.price", 5, on_dungeon)
            .ends_with("crown: {$mode: edit, price: 5}\n"));
  CHECK(after_edit("name: M\n$mode: edit\n", "units.Clubman.cost", 5, on_islets)
            .ends_with("Clubman: {cost: 5}\n"));
  CHECK(after_edit("name: M\nunits: {Clubman: {cost: += 1}}", "units.Clubman.cost", 5, on_islets) ==
        "name: M\nunits: {Clubman: {cost: 5, $mode: edit}}");
}

TEST_CASE("a reset leaves a derived text free to follow its numbers") {
  const Scratch scratch;
  CHECK(after_edit("name: M\nbuildings: {granary: {food: 4, blurb: Mine}}",
                   "buildings.granary.blurb",
                   std::nullopt) == "name: M\nbuildings: {granary: {food: 4}}");
}

TEST_CASE("an edit that cannot be made is refused with its cause") {
  const Scratch scratch;
  CHECK(after_edit("name: M", "units.scout.moves", 99) ==
        "units.scout.moves is 99, but must be from 1 to 10");
  CHECK(after_edit("name: M", "units.settler.strength", 5)
            .starts_with("units.settler has no strength"));
  CHECK(after_edit("name: M", "units.scout.wings", 2) ==
        "units.scout.wings is no field or entry that a mod can set");
  CHECK(after_edit("name: M\nunits: {", "units.scout.cost", 9) ==
        "the mod's text cannot be read; mend that first");
  write("part.yaml", "units: {scout: {cost: 30}}");
  CHECK(after_edit("name: M\n$include: part.yaml", "units.scout.cost", 31)
            .starts_with("the mod sets units.scout.cost in part.yaml"));
  CHECK(after_edit("name: M\ntreasures: {crown: {price: 5}, tiara: {$from: crown}}",
                   "treasures.crown.price", 6, on_dungeon)
            .ends_with("{price: 6}, tiara: {$from: crown, price: 5}}"));
}

TEST_CASE("an edit reaches the title, rows, and a mod that another mod asks to follow") {
  const Scratch scratch;
  CHECK(after_edit("Name: M # mine\n", "name", "No") == "Name: \"No\" # mine\n");
  CHECK(after_edit("name: M\n", "description", "Words") == "name: M\ndescription: Words\n");
  CHECK(after_edit("", "name", "A") == "name: A\n");
  CHECK(after_edit("name: M\ntreasures:\n- price: 5\n  weight: 2\n  id: crown\n",
                   "treasures.crown.price", std::nullopt,
                   on_dungeon) == "name: M\ntreasures:\n- weight: 2\n  id: crown\n");
  CHECK(after_edit("name: M\ntreasures:\n- {id: crown, price: 5}\n", "treasures.penny.price", 2,
                   on_dungeon)
            .ends_with("5}\n- {id: penny, price: 2}\n"));
  const Options stacked{
      .inputs = {write("later.yaml", "name: L\n$after: m\nunits: {scout: {cost: 90}}")}};
  CHECK(after_edit("name: M\n", "units.scout.cost", "+= 5", stacked)
            .ends_with("scout: {cost: 30}\n"));
}

}  // namespace rulepack::testing
