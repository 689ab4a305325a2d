// Mods that work together: versions, parts, archives, and what is said of a stack.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/model/version.h"
#include "tests/support/random_game.h"
#include "tests/support/zip.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

const std::string winter = "data/dungeon/stack/winter";
const std::string gems = "data/dungeon/stack/gems.yaml";
const std::string blizzard = "data/dungeon/stack/blizzard.yaml";

std::string complaint_of(const Words& words) {
  const Ran ran = run(Words{"check"} + words);
  CHECK(ran.status == 1);
  return ran.err;
}

}  // namespace

TEST_CASE("versions compare as SemVer does") {
  const Words rising{"0.9", "1.0.0-2", "1.0.0-10", "1.0.0-alpha",         "1.0.0-alpha.1",
                     "1",   "1.2",     "1.10",     "99999999999999999999"};
  for (std::size_t i = 1; i < rising.size(); ++i) {
    INFO(rising[i]);
    CHECK(is_in_range(rising[i], ">" + rising[i - 1]) == true);
    CHECK(is_in_range(rising[i - 1], ">= " + rising[i]) == false);
  }
  CHECK(is_in_range("v1.2.0+build", "1.2") == true);
  CHECK(is_in_range("1.9", "^1.2, <2") == true);
  CHECK(is_in_range("0.3", "^0.2") == false);
  CHECK(is_in_range("1.3", "~1.2") == false);
  CHECK(is_in_range("", "*") == true);
  CHECK(is_in_range("", ">0") == false);
  CHECK_FALSE(is_in_range("1", "=> 1"));
}

TEST_CASE("a pack keeps ids, versions and copies, in format 1 and outside its hashes") {
  const Scratch scratch;
  const Pack pack =
      build(dungeon_game + Words{blizzard, winter, gems, "--strict", "--store", "store"});
  CHECK(pack.mods().at(2).name == "Blizzard");
  CHECK(formatted("{} {}", pack.mod_versions()[0].id, pack.mod_versions()[0].version) ==
        "winter 1.2.0");
  CHECK(pack.mod_versions()[1].id.empty());
  CHECK(format_version_of(
            build({write("versioned.yaml", "{name: V, $id: v, $version: 2}")}, "v.rulepack")) == 1);
  CHECK(contains(output_of({"store", "list", "--store", "store"}), "Long Winter 1.2.0 (winter)"));
  CHECK(contains(output_of({"explain", "out.rulepack", "creatures.troll.health"}),
                 "in a copy of creatures.brute"));
  CHECK(contains(output_of({"explain", "out.rulepack", "creatures.goblin.loot[0]"}),
                 "added by Long Winter"));
  CHECK(build({write("v.yaml", "{name: V, $id: v, $version: 3}")}).ruleset_hash() ==
        build({}).ruleset_hash());
}

TEST_CASE("a diff tells of mods, items and positions") {
  const Scratch scratch;
  const Words first{
      write("a.yaml",
            "{name: A, $id: a, $version: 1, creatures: {ant: {name: Ant}, newt: {loot: {add: "
            "penny}}}}"),
      write("b.yaml", "{name: B, creatures: {bee: {name: Bee}, newt: {loot: {add: crown}}}}")};
  build(dungeon_game + first, "ab.rulepack");
  build(dungeon_game + Words{first[1], first[0]}, "ba.rulepack");
  CHECK(output_of({"diff", "ab.rulepack", "ba.rulepack"}).ends_with(R"(
Mods
  Both have the same mods, in another order: first A, B; then B, A.

Gameplay
  creatures is reordered: 2 entries moved
  creatures.newt.loot  has the same items in another order
)"));
  build(dungeon_game + Words{write("a.yaml", "{name: A, $id: a, $version: 2}")}, "a.rulepack");
  CHECK(contains(output_of({"diff", "ab.rulepack", "a.rulepack"}),
                 "Only the first has B.\n  A goes from 1 to 2."));
}

TEST_CASE("a copy with a fixed field converts, and so does a patch to a replaced entry") {
  const Scratch scratch;
  const Words islets{"--baseline", "data/unciv/Islets"};
  for (const auto& [game, text] :
       {std::pair(dungeon_game, "creatures: {king: {$from: warden, name: King, loot: []}}"),
        std::pair(islets,
                  "terrains: {all: {weight: 3}, Dune: {food: += 1}, Grove: {type: Land}}")}) {
    const Hash wanted =
        build(game + Words{write("m.yaml", formatted("name: M\n{}", text))}).ruleset_hash();
    for (const std::string file : {"one.json", "one.yaml"}) {
      output_of(Words{"convert", "m.yaml", "-o", file} + game);
      CHECK(build(game + Words{file, "--strict"}).ruleset_hash() == wanted);
    }
  }
}

TEST_CASE("under --each, requirements are stacked under a mod, and tell their faults once") {
  const Scratch scratch;
  const Json manifest = Json::parse(
      output_of(Words{"build", "--each", "data/dungeon/stack", "-o", "packs", "--format", "json"} +
                dungeon_game));
  CHECK(manifest["packs"][0]["name"] == "Blizzard");
  CHECK(manifest["packs"][2]["version"] == "1.2.0");
  CHECK(Pack::open("packs/blizzard.rulepack")->mods().size() == 2);
  write("mods/base.yaml", "{name: Base, floors: 0}");
  write("mods/addon.yaml", "{name: Addon, $requires: base}");
  const std::string said = complaint_of(Words{"--each", "mods"} + dungeon_game);
  CHECK(split(said, "[out-of-range]").size() == 2);
  CHECK(contains(said, "mods/addon.yaml: error: it cannot be built on mods/base.yaml"));
}

TEST_CASE("a mod reads nothing outside its folder") {
  const Scratch scratch;
  write("secret.yaml", "startEra: modern");
  write("m/mod.yaml", "{name: M, $include: [parts]}");
  std::filesystem::create_directory_symlink("..", "m/parts");
  CHECK(contains(complaint_of({"m"}), "symbolic link"));
  write("loose.yaml", "{name: M, $include: secret.yaml}");
  CHECK(shell("rulepack check - <loose.yaml").status == 1);
  CHECK(shell("rulepack check /dev/stdin <loose.yaml").status == 1);
  CHECK_FALSE(compiler::build({.mods = {"loose.yaml"}}).pack);
  CHECK(compiler::build({.mods = {"loose.yaml"}, .loose_files_include = true}).pack);
}

TEST_CASE("a zip is a mod, with or without a folder around it") {
  const Scratch scratch;
  const Hash wanted = build({write("plain.yaml", "{name: M, startEra: modern}")}).ruleset_hash();
  for (const std::string top : {"", "m-main/", "m\\"}) {
    write("m.zip", zip_of({{top + "mod.yaml", "{name: M, $include: '*.yml'}"},
                           {top + "era.yml", "startEra: modern"},
                           {"__MACOSX/x/mod.yaml", ""}}));
    CHECK(build({"m.zip", "--strict"}).ruleset_hash() == wanted);
  }
  CHECK(contains(output_of({"info", "m.zip"}), wanted.hex()));
}

TEST_CASE("a hostile zip is refused by its cause") {
  const Scratch scratch;
  const ZipMember mod{"mod.yaml", "name: M"};
  std::vector<ZipMember> crowd{mod};
  for (int i = 0; i < 10'000; ++i) crowd.push_back({std::to_string(i), ""});
  const std::vector<std::pair<std::vector<ZipMember>, std::string>> cases{
      {{mod, {"./mod.yaml", ""}}, "twice"},
      {{mod, {"a/../../b", ""}}, "outside"},
      {{mod, {"/etc/b", ""}}, "outside"},
      {{mod, {.name = "b", .bytes = "/etc", .mode = 0120777}}, "link"},
      {{mod, {.name = "b", .bytes = "", .stated_size = 300 << 20}}, "256 MiB"},
      {{{.name = "mod.yaml", .bytes = "name: M", .stated_size = 9}}, "damaged"},
      {crowd, "10,000 files"}};
  for (const auto& [members, cause] : cases) {
    INFO(cause);
    CHECK(contains(complaint_of({write("m.zip", zip_of(members))}), cause));
  }
}

TEST_CASE("copies and all cannot expand a mod without end") {
  const Scratch scratch;
  const Words game{
      "--game",
      write("g.fbs", R"(include "attributes.fbs"; table E { id: string (key); text: string; }
                                     table R (game: "g") { es: [E] (mods: "extend"); } root_type R;)"),
      "--baseline", write("base.yaml", "{game: g, rules: {}}")};
  std::string many = "name: Many\nes:\n";
  for (int i = 1; i <= 3000; ++i) many += formatted("  e{}: {{$from: e{}}}\n", i, i - 1);
  const std::string large = "{text: " + std::string(100'000, 'x') + "}\n";
  CHECK(contains(complaint_of(game + Words{write("m.yaml", many + "  e0: " + large)}), "256 MiB"));
  write("m.yaml", many + "  e0: {}");
  CHECK(contains(
      complaint_of(game + Words{"m.yaml", write("all.yaml", "name: All\nes:\n  all: " + large)}),
      "256 MiB"));
}

TEST_CASE("a range below a version leaves out that version's prereleases") {
  CHECK(is_in_range("2.0.0-beta.1", ">=1.1 <2") == false);
  CHECK(is_in_range("1.9.0-beta.1", ">=1.1 <2") == true);
  CHECK(is_in_range("2.0.0-beta.1", "<2.0.0-rc") == true);
}

TEST_CASE("a mod is found by the ids that people use for it") {
  const Scratch scratch;
  write("real.yaml", "name: Real\n$id: winter\n$version: 1.3");
  const Pack pack =
      build({write("patches/winter.yaml", "name: Patch\n$requires: [winter >= 1.2]"), "real.yaml"});
  CHECK(pack.mods().front().name == "Real");
  CHECK(contains(complaint_of({"patches/winter.yaml"}), "not among the mods [unmet-requirement]"));
  CHECK(contains(complaint_of({write("m.yaml", "name: M\n$requires: [winter ^2]"), "real.yaml"}),
                 "has the version 1.3"));
  write("lib-1.2.zip", zip_of({{"lib/mod.yaml", "name: Library"}}));
  build({write("m.yaml", "name: M\n$requires: [lib, lib-1.2]"), "lib-1.2.zip", "--strict"});
}

TEST_CASE("a flood of allowed warnings neither fails a strict run nor hides another warning") {
  const Scratch scratch;
  std::string rows = "id,tags\n";
  for (int row = 0; row < 10'050; ++row) rows += formatted("i{},a|b\n", row);
  const Words game =
      game_with("table Item { id: string (key); tags: [string]; }", "items: [Item];", "");
  const Words check{"check",     game[0],    game[1],   "--baseline",
                    "items.csv", "--strict", "--allow", "doubtful-value"};
  write("items.csv", rows);
  CHECK(run(check).status == 0);
  write("items.csv", rows + "Total\n");
  CHECK(contains(run(check).err, "[doubtful-entry]"));
}

}  // namespace rulepack::testing
