// Inputs and outputs at the edges of what is legal, where something could be lost in silence.
#include "compiler/base/compose.h"
#include "compiler/base/nearest.h"
#include "compiler/base/text.h"
#include "tests/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

// The options for a game whose root table is R.
Words game_with(const std::string& tables, const std::string& root_fields,
                const std::string& rules) {
  return {
      "--game",
      write("g.fbs",
            compose("include \"attributes.fbs\";\n{}\ntable R (game: \"g\") {{ {} }} root_type R;",
                    tables, root_fields)),
      "--baseline", write("base.yaml", compose("{{game: g, rules: {{{}}}}}", rules))};
}

}  // namespace

TEST_CASE("only a slip of the fingers gets a suggestion") {
  for (const auto& [written, known] : {std::pair("csot", "cost"),
                                       {"defenseBonus", "defenceBonus"},
                                       {"ranged_strength", "rangedStrength"},
                                       {"Libary", "Library"},
                                       {"anti tank gnu", "antiTankGun"}}) {
    INFO(written);
    CHECK(slips_between(written, known));
  }
  for (const auto& [written, known] : {std::pair("upgradesFrom", "upgradesTo"),
                                       {"translatedName", "name"},
                                       {"Democracy", "Theocracy"},
                                       {"requiredBuildingInAllCities", "requiredBuilding"},
                                       {"posX", "posY"},
                                       {"Tier 100", "Tier 101"},
                                       {"王城", "王国"}}) {
    INFO(written);
    CHECK_FALSE(slips_between(written, known));
  }
}

TEST_CASE("entries that leave a thousand fields absent read back") {
  const Scratch scratch;
  std::string fields;
  std::string entries;
  for (int i = 0; i < 1000; ++i) fields += compose("f{}: short = null;", i);
  for (int i = 0; i < 1500; ++i) entries += compose("e{}: {{f0: 1}}, ", i);
  CHECK(format_version_of(build(game_with("table E { id: string (key);" + fields + "}", "es: [E];",
                                          "es: {" + entries + "}"))) == 1);
  output_of({"verify", "out.rulepack"});
}

TEST_CASE("a large schema builds, in format 2 only if its pack needs that") {
  const Scratch scratch;
  const auto version_with = [](int tables, const std::string& comment) {
    std::string text;
    std::string root;
    for (int table = 0; table < tables; ++table) {
      text += compose("table T{} {{", table);
      for (int i = 0; i < 50; ++i)
        text += compose("\n/// {}\nf{}: int (min: \"0\", max: \"9\");", comment, i);
      text += "}\n";
      root += compose("t{0}: T{0};", table);
    }
    const Pack pack = build(game_with(text, root, ""));
    output_of({"verify", "out.rulepack"});
    return format_version_of(pack);
  };
  CHECK(version_with(10, std::string(2000, 'x')) == 1);
  CHECK(version_with(120, "") == 2);
}

TEST_CASE("a mod nested to the limit comes back from its stamp") {
  const Scratch scratch;
  const Words game = game_with("table N { n: N; v: int; }", "n: N;", "");
  std::string nest = "{v: 1}";
  for (int depth = 2; depth < 48; ++depth) nest.insert(0, "{n: ") += '}';
  const Pack pack = build(game + Words{write("m.yaml", "name: M\nn: " + nest)});
  CHECK(contains(output_of(Words{"reproduce", pack.portable_stamp(), "-o", "b.rulepack"} + game),
                 pack.ruleset_hash().hex()));
}

TEST_CASE("attributes on a key bind the ids") {
  const Scratch scratch;
  const Words game = game_with(
      R"(table A { id: string (key, max_length: "4"); } table B { id: string (key, ref: "as"); value: int; })",
      R"(as: [A] (mods: "extend"); bs: [B] (mods: "extend");)", "as: {ant: {}}");
  const Ran ran =
      run(Words{"check", write("m.yaml", "{name: M, as: {antelope: {}}, bs: {ant: 1, bee: 2}}")} +
          game);
  CHECK(contains(ran.err, "as.antelope has too long an id"));
  CHECK(contains(ran.err, R"(bs.bee names "bee", which is not in as)"));
}

TEST_CASE("old packs serve after a field is deprecated, and --since sees past their mods") {
  const Scratch scratch;
  const std::string mod = write("m.yaml", "{name: M, size: 5}");
  build(game_with("", "size: int; colour: int;", "size: 1, colour: 2") + Words{mod},
        "old.rulepack");
  const Words game = game_with("", "size: int; colour: int (deprecated);", "size: 1");
  output_of(Words{"check", mod, "--since", "old.rulepack", "--strict"} + game);
  const Words on_pack{game[0], game[1], "--baseline", "old.rulepack"};
  const Pack pack = build(on_pack + Words{write("n.yaml", "{name: N, size: += 1}"), "--strict"});
  output_of(Words{"reproduce", pack.portable_stamp(), "-o", "b.rulepack"} + on_pack);
  CHECK(value_in(pack, "size") == "6");
}

TEST_CASE("baselines can be named and compared") {
  const Scratch scratch;
  const std::string hash =
      build({write("m.yaml", "{name: M, units: {scout: {cost: 30}}}")}).baseline_hash().hex();
  write("newer.json", output_of({"dump", "out.rulepack"}));
  for (const std::string& older : {std::string("built-in"), hash.substr(0, 8)})
    CHECK(contains(run({"check", "m.yaml", "--baseline", "newer.json", "--since", older}).err,
                   "from 25 to 30"));
  output_of({"diff", hash, "newer.json", "-o", "diff.md", "--format", "markdown", "--strict"});
  CHECK(contains(read("diff.md"), "| units.scout.cost | 25 | 30"));
}

TEST_CASE("explain takes a path as diff printed it") {
  const Scratch scratch;
  build(dungeon_game +
        Words{write("m.yaml",
                    R"({name: M, treasures: {"a\tb": {price: 4}, "c\u202Ed": {price: 5}}})")});
  CHECK(contains(output_of({"explain", "out.rulepack", R"(treasures["a\u0009b"].price)"}), "is 4"));
  CHECK(contains(output_of({"explain", "out.rulepack", R"(treasures.c\u202ed.price)"}), "is 5"));
}

TEST_CASE("an output never costs an input or a log") {
  const Scratch scratch;
  write("hut/jsons/Units.json", "[]");
  CHECK(run({"convert", "--baseline", "data/unciv/Islets", "hut", "-o", "hut/jsons/Units.json"})
            .status == 2);
  const Words game = game_with("", "size: int;", "");
  CHECK(run({"build", "--game", write("top.fbs", R"(include "g.fbs"; root_type R;)"), game[2],
             game[3], "-o", "g.fbs"})
            .status == 2);
  write("log", "earlier\n");
  CHECK(shell("rulepack new -o /dev/stdout >>log && rulepack schema -o /dev/fd/3 3>>log").status ==
        0);
  CHECK(read("log").starts_with("earlier\nformat:"));
  CHECK(read("log").ends_with("}\n"));
  std::filesystem::create_symlink("hut/new.rulepack", "link.rulepack");
  build({}, "link.rulepack");
  CHECK(std::filesystem::is_symlink("link.rulepack"));
  output_of({"verify", "hut/new.rulepack"});
}

TEST_CASE("a pipe or a name that is not text stops nothing, and is named") {
  const Scratch scratch;
  write("mods/a.yaml", "name: A");
  const std::string entry = Store("store").path(build({"--store", "store"}).ruleset_hash());
  REQUIRE(shell(compose("mkfifo mods/b.yaml && rm {0} && mkfifo {0}", entry)).status == 0);
  CHECK(contains(run({"check", "--each", "mods"}).err, "pipe or device"));
  CHECK(run({"store", "verify", "--store", "store"}).status == 1);
  CHECK(run({"build", "-o", "b.rulepack", "--store", "store"}).status == 2);
  write("mods/caf\xE9.yaml", "name: C");
  CHECK(contains(run({"check", "--each", "mods"}).err, "its name is not UTF-8"));
}

TEST_CASE("a baseline's own warnings count neither for one mod nor for a batch") {
  const Scratch scratch;
  write(
      "cat/resources.json",
      R"({"luxury": [{"id": "jade", "name": "Jade", "quantity_range": [1, 2], "quality_range": [1, 2]}]})");
  const Words strict{"check", "--baseline", "cat", "--strict"};
  CHECK(run(strict).status == 1);
  output_of(strict + Words{write("mods/m.yaml", "name: M")});
  output_of(strict + Words{"--each", "mods"});
}

TEST_CASE("GitHub gets ten annotations of a kind, and the rest in the log") {
  const Scratch scratch;
  const std::string out =
      run({"check", write("m.yaml", "name: M\nunits: {all: {moves: += 99}}"), "--format", "github"})
          .out;
  CHECK(split(out, "::error ").size() == 11);
  CHECK(contains(out, "more errors in this step's log\n- m.yaml:2"));
}

}  // namespace rulepack::testing
