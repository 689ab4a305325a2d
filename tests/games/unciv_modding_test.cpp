// A modder's way from the installed game to a published mod.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/games/unciv/retired_uniques.h"
#include "tests/support/support.h"
#include "tests/support/zip.h"

namespace rulepack::testing {
namespace {

using compiler::contains;

const Words on_islets{"--baseline", "data/unciv/Islets"};
const Words with_uniques{"--uniques", "data/unciv/uniques.md"};
const std::string kings = "Civ V - Gods & Kings";
const std::string vanilla = "Civ V - Vanilla";

// Both rulesets are Islets, but the usual one also has a religion.
std::vector<ZipMember> game_files(const std::string& folder) {
  std::vector<ZipMember> members;
  const std::string source = "data/unciv/Islets/jsons";
  for (const std::string& file : files_in(source)) {
    for (const std::string& ruleset : {kings, vanilla})
      members.push_back({folder + ruleset + file.substr(source.size()), read(file)});
  }
  members.push_back({folder + kings + "/Religions.json", "[Tides]"});
  return members;
}

void write_base_ruleset() {
  write("base/jsons/ModOptions.json", "{isBaseRuleset: true, tileset: Atoll}");
  write("base/jsons/Terrains.json", "[{name: Ice, type: Land}, {name: Floe, type: Water}]");
  write("base/jsons/Units.json",
        R"([{name: Warrior, unitType: Walker, uniques: ["Founds a new city"]}])");
  write("base/jsons/Eras.json", "[{name: Frost}]");
  write("base/jsons/Ruins.json", "[]");
}

Words successors(const std::string& kotlin, const std::string& unique) {
  compiler::unciv::RetiredUniques retired;
  for (const auto& each : compiler::unciv::read_kotlin_list(kotlin).retirements) retired.add(each);
  return retired.successors_of(unique);
}

std::string retiring(const std::string& text, const std::string& replacement) {
  return compiler::formatted(R"(@Deprecated("old", ReplaceWith("{}")) Old("{}", Target.Global),)",
                             replacement, text);
}

Words converting(const std::string& mod, const std::string& folder = "repo") {
  return Words{"convert", mod, "--to", "unciv", "-o", folder} + on_islets;
}

}  // namespace

TEST_CASE("relative values and conditions start from what the player sees") {
  const Scratch scratch;
  const auto value = [](const std::string& changes, const std::string& path) {
    return value_in(build(on_islets + Words{mod_with(changes), "--strict"}), path);
  };
  CHECK(value("buildings: {Storehouse: {cost: += 10}}", "buildings.Storehouse.cost") == "50");
  CHECK(value("buildings: {all: {cost: += 50%}}", "buildings.Storehouse.cost") == "60");
  CHECK(value("buildings: {Barn: {$from: Storehouse, cost: += 1}}", "buildings.Barn.cost") == "41");
  CHECK(value("buildings: {all: {$where: cost == 40, gold: 2}}", "buildings.Storehouse.gold") ==
        "2");
  // A cost that the mod leaves alone still follows its tech.
  CHECK(value("buildings: {Storehouse: {food: += 1}}\ntechs: {Tilling: {buildingCost: += 5}}",
              "buildings.Storehouse.cost") == "45");
}

TEST_CASE("a relative value does not start from a number that means no value") {
  const Scratch scratch;
  const std::string first = mod_with("units: {Herald: {unitType: Walker}}", "first.yaml");
  const auto with = [&](const std::string& changes) {
    return on_islets + Words{first, mod_with(changes)};
  };
  const Pack pack = build(with("units: {all: {strength: += 2, cost: += 10}}") + Words{"--strict"});
  CHECK(value_in(pack, "units.Clubman.strength") == "7");
  CHECK(value_in(pack, "units.Voyager.strength") == "0");
  CHECK(value_in(pack, "units.Herald.cost") == "-1");
  CHECK(value_in(build(with("units: {all: {cost: 5}}")), "units.Herald.cost") == "5");
  CHECK(value_in(build(with("units: {Voyager: {strength: += 2}}")), "units.Voyager.strength") ==
        "2");
  CHECK(codes_of(Words{"check"} + with("units: {Herald: {cost: += 10}}")) == "bad-relative");
  CHECK(codes_of(Words{"check"} + with("units: {Clubman: {cost: -= 31}}")) == "out-of-range");
}

TEST_CASE("a copy of the game is a baseline, in which each stack finds its own ruleset") {
  const Scratch scratch;
  std::vector<ZipMember> jar = game_files("jsons/");
  for (int n = 0; n < 10'001; ++n) jar.push_back({compiler::formatted("com/C{}.class", n), ""});
  jar.push_back({"music.ogg", "", 0100644, 1U << 30});
  jar.push_back({"com/C1.class", "again"});
  jar.push_back({"META-INF/MANIFEST.MF", "Main-Class: C1\r\nSpecification-Version: 4.2.1\r\n"});
  write("installed/Unciv.jar", zip_of(jar));
  write("phone.apk", zip_of(game_files("assets/jsons/")));
  write("source.zip", zip_of(game_files("Unciv-master/android/assets/jsons/")));
  for (const ZipMember& file : game_files("checkout/android/assets/jsons/"))
    write(file.name, file.bytes);
  write_base_ruleset();
  write("mods/needy/jsons/ModOptions.json", R"({uniques: ["Mod requires [*vanilla*]"]})");
  mod_with("modOptions: {uniques: {add: ['Mod is incompatible with [*Kings*]']}}", "mods/shy.yaml");
  mod_with("modOptions: {uniques: {add: ['Mod requires [*Civ V -*]']}}", "mods/either.yaml");

  const auto hash_of = [](const std::string& ruleset) {
    return build({"--baseline", "checkout/android/assets/jsons/" + ruleset}).ruleset_hash();
  };
  for (const std::string game :
       {"installed/Unciv.jar", "installed", "phone.apk", "source.zip", "checkout"}) {
    for (const auto& [mod, ruleset] : {std::pair("mods/either.yaml", kings),
                                       {"mods/needy", vanilla},
                                       {"mods/shy.yaml", vanilla},
                                       {"base", vanilla}}) {
      INFO(game << " " << mod);
      CHECK(build({"--baseline", game, mod}).baseline_hash() == hash_of(ruleset));
      CHECK(contains(output_of({"check", "--baseline", game, mod}), "game's " + ruleset + "\n"));
    }
  }
  CHECK(build({"--baseline", "phone.apk/assets/jsons/" + kings, "base"}).baseline_hash() ==
        hash_of(kings));
  CHECK(
      contains(output_of({"check", "--baseline", "installed"}), "/4.2.1/docs/Modders/uniques.md"));
  CHECK(contains(output_of({"dump", "phone.apk"}), "Tides"));
  CHECK(codes_of({"check", "--baseline", "phone.apk/assets/jsons/Civ VI"}) == "cannot-read");
  CHECK(codes_of({"check", "phone.apk"}) == "wrong-format");

  output_of(
      {"build", "--baseline", "phone.apk", "--each", "mods", "-o", "packs", "--store", "store"});
  CHECK(contains(read("packs/manifest.json"), hash_of(vanilla).hex()));
  write("save", output_of({"stamp", "--portable", "packs/needy.rulepack"}));
  output_of({"reproduce", "save", "--baseline", "phone.apk", "-o", "again.rulepack"});
  CHECK(codes_of(
            {"check", "--baseline", "phone.apk", "--since", "installed",
             mod_with("religions: [Winds]\nmodOptions: {uniques: ['Mod requires [*Vanilla*]']}")})
            .empty());
}

TEST_CASE("a baseline with no rules is refused, and one that fits badly is doubted") {
  const Scratch scratch;
  write("art/Images/icon.png", "");
  CHECK(codes_of({"check", "--baseline", "art"}) == "wrong-format");
  write("m/jsons/Buildings.json", "[{name: A, requiredTech: Alchemy, replaces: Mint}]");
  CHECK(!contains(codes_of(Words{"check", "m"} + on_islets), "doubtful-input"));
  write("m/jsons/Units.json", "[{name: B, unitType: Rider, replaces: Knight}]");
  CHECK(contains(run(Words{"check", "m"} + on_islets).err, "4 of 4 references lead nowhere"));
}

TEST_CASE(
    "the Kotlin lists are read whatever their layout, and what is not understood is counted") {
  const auto list = compiler::unciv::read_kotlin_list(R"kt(
    // @Deprecated("no", ReplaceWith("a")) Commented("b"),
    /* @Deprecated("no") Commented("c"), */
    @Deprecated(message = "as of 1 (or so)", replaceWith = ReplaceWith("Say \"a\"" +
        " twice"), level = DeprecationLevel.ERROR) @Suppress("unused")
    One("See http://x", flags = setOf(A, B)), // Old.
    @Deprecated("as of 2") Two("Two"),
    @Deprecated("as of 3", ReplaceWith("in $place")) Template("Three"),
    @Deprecated("as of 4", ReplaceWith(Constants.four)) Constant("Four"),
    @Deprecated("as of 5", ReplaceWith("never closed"
    @Deprecated("as of 6") fun old() = 1)kt");
  REQUIRE(list.retirements.size() == 2);
  CHECK(list.retirements[0].text == "See http://x");
  CHECK(list.retirements[0].replacement == R"(Say "a" twice)");
  CHECK(!list.retirements[0].still_works);
  CHECK(list.retirements[1].still_works);
  CHECK(list.passed_over == 4);
}

TEST_CASE("a retired unique hands its parameters, signs and modifiers to its successor") {
  CHECK(successors(retiring("-[amount]% upkeep", "[amount]% cost"), "-[5]% upkeep <x>") ==
        Words{"[-5]% cost <x>"});
  CHECK(successors(retiring("Cut by [amount]%", "[-amount]% cost"), "Cut by [-5]%") ==
        Words{"[+5]% cost"});
  CHECK(successors(retiring("[amount]-[amount] on [tileFilter] [tileFilter]",
                            "[amount] to [amount] on [{tileFilter} {tileFilter}]"),
                   "[1]-[2] on [A] [non-[B]]") == Words{"[1] to [2] on [{A} {non-[B]}]"});
  CHECK(successors(retiring("over [amount] (fast)", "over [amount] <fast>"),
                   "A <over [1] (fast)> <b>") == Words{"A <over [1]> <fast> <b>"});
  CHECK(successors(retiring("Needs [tech/policy]", R"(A <after [tech]>\" OR \"A <with [policy]>)"),
                   "Needs [X]") == Words{"A <after [X]>", "A <with [X]>"});
  CHECK(successors(retiring("Fast", "Fast in [terrainFilter]"), "Fast").empty());
  CHECK(successors(retiring("Can [action]", "Can act"), "Can [run]").empty());
  CHECK(successors(retiring("Both", R"(One\", \"Two)"), "Both").empty());
  CHECK(successors(retiring("A", "B") + retiring("B", "A"), "A").empty());
}

TEST_CASE("--fix rewrites retired uniques, but for a tag and a doubtful successor") {
  const Scratch scratch;
  const auto mod = [](const std::string& nets, const std::string& tide) {
    return compiler::formatted(
        "buildings:\n  Pier:\n    cost: 9\n    uniques:\n      - {} # Mine.\n"
        "      - Catches [2] fish in [Reef]\nevents: {{Gale: {{choices: [{{uniques: ['Gain [1] "
        "[Gold] <{}>']}}]}}}}",
        nets, tide);
  };
  const std::string fixed =
      read(mod_with(mod(R"("Harvests [+1 Food] from [Lagoon] <at high tide>")", "at high tide")));
  const Words fix = Words{"check", "--fix", "m.yaml"} + on_islets + with_uniques;
  mod_with(mod("Has nets <during the flood>", "during the flood"));
  output_of(fix);
  CHECK(read("m.yaml") == fixed);

  const std::string tagged = read(mod_with(
      "buildings: {Pier: {cost: 9, uniques: [Has nets, 'Harvests [+1 Gold] from [Has nets]']}}"));
  output_of(fix);
  CHECK(read("m.yaml") == tagged);
  // A retired modifier does not hide a fault in the rest of the unique.
  mod_with("buildings: {Pier: {cost: 9, uniques: ['Gain [some] [Gold] <during the flood>']}}");
  CHECK(run(fix).status == 1);
}

TEST_CASE("the result says what it lacks of the retired uniques") {
  const Scratch scratch;
  write("game/docs/Modders/uniques.md", read("data/unciv/uniques.md"));
  const Words check = Words{"check", "--uniques", "game"} + on_islets;
  CHECK(contains(output_of(check), "beside uniques.md"));
  write("game/core/src/com/unciv/models/ruleset/unique/UniqueType.kt", "@Deprecated(X) Y(Z)");
  CHECK(contains(output_of(check), "1 retired unique in the game's source could not be read"));
}

TEST_CASE("an atlas must be there and have images") {
  const Scratch scratch;
  const auto codes = [] { return codes_of(Words{"check", "m"} + on_islets); };
  write("m/jsons/Religions.json", "[Tides]");
  write("m/Atlases.json", "[game, icons]");
  write("m/icons.atlas", "\r\nicons.png\r\nsize: 8, 8\r\nUnitIcons/Hut\r\n  xy: 0, 0\r\n");
  write("m/icons.png", "");
  CHECK(codes() == "game-refuses");
  write("m/Atlases.json", "[icons]");
  CHECK(codes().empty());
  write("m/game.atlas", "icons.png\nsize: 8, 8\n");
  CHECK(codes() == "game-refuses");
  write("m/game.atlas", "game.png\nHut\n");
  CHECK(codes() == "ignored-file");
}

TEST_CASE("a base ruleset goes to YAML and JSON and back") {
  const Scratch scratch;
  write_base_ruleset();
  const Hash hash = build(on_islets + Words{"base"}).ruleset_hash();
  for (const std::string file : {"base.yaml", "base.json"}) {
    output_of(Words{"convert", "base", "-o", file} + on_islets);
    INFO(read(file));
    CHECK(contains(read(file), "$base"));
    CHECK(!contains(read(file), "position"));
    CHECK(!contains(read(file), "unitTypes"));
    output_of(Words{"convert", file, "-o", "again.yaml"} + on_islets);
    output_of(converting("again.yaml") + Words{"--force"});
    CHECK(build(on_islets + Words{"repo"}).ruleset_hash() == hash);
  }
  CHECK(codes_of(Words{"check", mod_with(""), "base.yaml"} + on_islets) == "bad-order");
  CHECK(codes_of(Words{"check", mod_with("$base: true")} + dungeon_game) == "unknown-field");
  CHECK(codes_of(Words{"check", "base.yaml", mod_with("terrains: {Ice: {$mode: edit, food: 1}}")} +
                 on_islets)
            .empty());
}

TEST_CASE("a mod in the game's format becomes a short patch") {
  const Scratch scratch;
  write("m/jsons/Units.json", R"([
    {name: Voyager, unitType: Walker, movement: 3, cost: 80, uniques: ["Founds a new city", Slow]},
    {name: Zealot, unitType: Walker}, {name: Archer, unitType: Walker}])");
  write("m/jsons/Buildings.json", "[{name: Hut, requiredTech: Tilling}]");
  CHECK(output_of(Words{"convert", "m", "--to", "yaml"} + on_islets) == R"(format: unciv-mod/1
name: m

buildings:
  Hut: {requiredTech: Tilling}

units:
  Voyager: {$mode: edit, uniques: {add: [Slow]}, movement: 3}
  Zealot: {unitType: Walker}
  Archer: {unitType: Walker}
)");
}

TEST_CASE("a folder that is converted into itself is read by its YAML each time") {
  const Scratch scratch;
  for (const std::string cost : {"31", "32"}) {
    mod_with("units: {Clubman: {$mode: edit, cost: " + cost + "}}", "repo/mod.yaml");
    output_of(converting("repo") + Words{"--force"});
    CHECK(contains(read("repo/jsons/Units.json"), cost));
  }
}

TEST_CASE("a filter that a conversion narrows, and a tech with no column, get a warning") {
  const Scratch scratch;
  write("m/jsons/ModOptions.json", "{buildingsToRemove: [Storehouse, Hotel]}");
  CHECK(contains(run(Words{"convert", "m", "--to", "yaml"} + on_islets).err,
                 R"(buildingsToRemove has "Hotel";)"));
  CHECK(codes_of(Words{"check", mod_with("techs: {Oars: {era: Dawn, row: 2}}")} + on_islets) ==
        "doubtful-value");
}

TEST_CASE("convert fills in the game's defaults, and warns of a branch that moves") {
  const Scratch scratch;
  const std::string mod = mod_with(
      "tileResources: {Salt: {gold: 1}}\ntechs: {Oars: {era: Dawn, row: 2, techCost: 20}}");
  CHECK(codes_of(converting(mod) + Words{"--strict"}).empty());
  write("lore/jsons/Policies.json",
        "[{name: Lore, era: Dawn, policies: [{name: Songs, row: 1}, {name: Lore Complete}]},"
        " {name: Sea, era: Dawn, policies: [{name: Sea Complete}]}]");
  build(on_islets + Words{"lore"}, "lore.rulepack");
  const Ran ran = run({"convert", "--baseline", "lore.rulepack", "--to", "unciv", "-o", "songs",
                       mod_with("policies: {Songs: {$mode: edit, row: 2}}")});
  CHECK(ran.status == 0);
  CHECK(ran.err.starts_with("rulepack: warning: the game will show the branch \"Lore\" last"));
  CHECK(std::ranges::count(ran.err, '\n') == 1);
}

TEST_CASE("convert copies what the game uses of each mod's folder, and nothing else") {
  const Scratch scratch;
  const Words assets{"Images/UnitIcons/A.png", "game.atlas", "game2.png",
                     "jsons/translations/German.properties", "sounds/a.ogg"};
  for (const std::string& name : assets + Words{"holiday.png", "notes.txt", "Images/.hidden"})
    write("source/" + name, "\xFF" + name);
  write("source/game.atlas", "game2.png\nA\n");
  mod_with("religions: {add: [Tides]}", "source/mod.yaml");
  std::filesystem::create_symlink("../notes.txt", "source/sounds/link.ogg");
  CHECK(codes_of(converting("source")) == "unread-file");
  CHECK(files_in("repo").size() == assets.size() + 1);
  for (const std::string& name : assets) CHECK(read("repo/" + name) == read("source/" + name));

  write("other/jsons/translations/German.properties", "other");
  write("other/sounds/a.ogg", "other");
  CHECK(contains(codes_of(converting("source", "both") + Words{"other"}), "conflict"));
  CHECK(read("both/sounds/a.ogg") == "other");
  CHECK(read("both/jsons/translations/German.properties").ends_with("properties\nother"));
  write("source/Atlases.json", R"(["gone"])");
  CHECK(codes_of(Words{"check", "source"} + on_islets) == "game-refuses");
}

TEST_CASE("--force makes a repository's rules anew, whole or not at all") {
  const Scratch scratch;
  const auto convert = [](const std::string& changes) {
    return converting(mod_with(changes, "repo/source/mod.yaml")) + Words{"--force"};
  };
  write("repo/README.md", "Mine");
  write("repo/jsons/translations/German.properties", "Mine");
  CHECK(codes_of(convert("religions: {add: [Tides]}\ntileSets: {Atoll: {tileScale: 2}}")).empty());
  CHECK(contains(output_of(Words{"check", "repo", "--strict"} + on_islets),
                 "give repo/source/mod.yaml"));
  CHECK(run(Words{"convert", "repo", "-o", "repo/source/mod.yaml"} + on_islets).status == 2);
  CHECK(run(converting("repo/source", "repo/jsons") + Words{"--force"}).status == 2);
  const Words before = files_in("repo");
  CHECK(run(converting("repo") + Words{"--force", "data/unciv/mods/Mangroves"}).status == 2);
  CHECK(run(converting(mod_with("units: {Clubman: {cost: += 1}}"))).status == 2);
  CHECK(run(convert("units: {Clubman: {cost: many}}")).status == 1);
  std::filesystem::create_directory("repo/jsons/Units.json");
  CHECK(run(convert("buildings: {Hut: {cost: 1}}\nunits: {Clubman: {cost: += 1}}")).status == 2);
  CHECK(files_in("repo") == before);

  CHECK(contains(output_of(convert("buildings: {Hut: {cost: 1}}")),
                 "Removed repo/jsons/Religions.json"));
  CHECK(files_in("repo") == Words{"repo/README.md", "repo/jsons/Buildings.json",
                                  "repo/jsons/translations/German.properties",
                                  "repo/source/mod.yaml"});
  write("repo/.gitignore", "");
  CHECK(contains(run(convert("")).err, R"(does not recognise ".gitignore" and "source")"));
}

}  // namespace rulepack::testing
