// One function tells what an input is, and a dump is read back.
#include "compiler/base/memory_files.h"
#include "compiler/syntax/archive.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/workspace.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("an input is told by what it holds, and by the game and baseline that are named") {
  const Scratch scratch;
  const Pack pack = build({});
  const std::string schema =
      "table Item { id: string (key); n: int; } table G { items: [Item]; } root_type G;";
  const std::string bare = "items: {rope: {n: 1}}";
  const FilesInMemory files{
      {"g.fbs", schema},
      {"bare.yaml", bare},
      {"other.yaml", bare},
      {"mod.yaml", "name: M\n" + bare},
      {"document.json", R"({"game": "g", "rules": {}})"},
      {"items.csv", "id,n\nrope,1"},
      {"data/items.csv", "id,n\nrope,1"},
      {"data.zip", zip_of({{"data/items.csv", "id,n\nrope,1"}})},
      {"whole/g.fbs", schema},
      {"whole/base.yaml", bare},
      {"whole.zip", zip_of({{"w/g.fbs", schema}, {"w/base.yaml", bare}})},
      {"art/mod.yaml", "name: M"},
      {"art/Images/a.png", ""},
      {"quotes.yaml", "Name: M\ndescription: for " + pack.stamp()},
      {"quotes.json",
       formatted(R"({{"description": "{:300}", "format": "g-mod/1"}})", pack.stamp())},
      {"mod.zip", zip_of({{"m/mod.yaml", "name: M"}})},
      {"huts/jsons/Buildings.json", "[]"},
      {"photos/a.png", ""},
      {"progress.json", R"({"turn": 3})"},
      {"save.zip", zip_of({{"state.json", '"' + pack.stamp() + '"'}})},
      {"a.bin", std::string(pack.bytes())}};
  const MemoryFiles memory(files);
  const Options nothing;
  const Options game{.game = "g.fbs"};
  const Options both{.game = "g.fbs", .baseline = "bare.yaml"};
  const Options unciv{.baseline = "elsewhere"};
  using K = InputKind;
  const std::vector<std::tuple<std::string, const Options*, K, bool>> cases{
      {"mod.yaml", &game, K::mod, false},
      {"quotes.yaml", &game, K::mod, false},
      {"quotes.json", &game, K::mod, false},
      {"mod.zip", &game, K::mod, false},
      {"art", &nothing, K::mod, false},
      {"https://example.org/#mod=e30", &game, K::mod, false},
      {"document.json", &nothing, K::baseline, false},
      {"bare.yaml", &game, K::baseline, false},
      {"bare.yaml", &both, K::baseline, false},
      {"other.yaml", &both, K::baseline, true},
      {"items.csv", &game, K::baseline, false},
      {"items.csv", &both, K::mod, true},
      {"data", &game, K::baseline, false},
      {"data.zip", &game, K::baseline, false},
      {"huts", &nothing, K::baseline, false},
      {"huts", &unciv, K::mod, false},
      {"whole", &nothing, K::game, false},
      {"whole.zip", &both, K::game, false},
      {"a.bin", &game, K::pack, false},
      {"save.zip", &game, K::save, false},
      {pack.stamp(), &game, K::save, false},
      {"0123abcd", &game, K::hash, false},
      {"progress.json", &game, K::unknown, false},
      {"photos", &game, K::unknown, false}};
  for (const auto& [argument, options, kind, is_ambiguous] : cases) {
    INFO(argument << " with " << options->game << ' ' << options->baseline);
    const Input input = open_input(memory, argument, Expect::anything, *options);
    CHECK(input.kind == kind);
    CHECK(input.is_ambiguous == is_ambiguous);
  }
}

TEST_CASE("a folder that holds a whole game serves as a ruleset and as a baseline") {
  const Scratch scratch;
  CHECK(output_of({"stamp", "data/dungeon"}) == build(dungeon_game).stamp() + '\n');
  const std::string mod = "data/unciv/mods/Mangroves";
  CHECK(build({"--baseline", "data/unciv", mod}).bytes() ==
        build({"--baseline", "data/unciv/Islets", mod}, "b.rulepack").bytes());
  CHECK_FALSE(contains(output_of({"check", "--baseline", "data/unciv", mod}), "not checked"));

  write("shop/rulepack.yaml", "game: schema/s.fbs\nbaseline: v2.yaml");
  write("shop/schema/s.fbs", "table S { tax: int; } root_type S;");
  write("shop/v1.yaml", "tax: 1");
  write("shop/v2.yaml", "tax: 2");
  CHECK(value_in(build({"--baseline", "shop"}), "tax") == "2");
  write("shop/rulepack.yaml", "baseline: .");
  CHECK(contains(run({"check", "--baseline", "shop"}).err, "this is not a baseline"));
}

TEST_CASE("a folder that is neither a mod nor a baseline is refused with what it lacks") {
  const Scratch scratch;
  std::filesystem::create_directory("empty");
  CHECK(contains(run({"check", "empty"}).err, "it is empty, and a mod needs a mod.json"));

  write("rules/items.csv", "id,price\naxe,3");
  const std::string hint = "give its .fbs file with --game";
  CHECK(contains(run({"check", "--baseline", "rules"}).err, hint));
  const Ran named = run({"check", "--game", "tessera4x", "--baseline", "rules"});
  CHECK(contains(named.err, "this is not a baseline"));
  CHECK_FALSE(contains(named.err, hint));
}

TEST_CASE("mods that lie in a game's folder are no part of its baseline") {
  const Scratch scratch;
  write("g/s.fbs", "table S { tax: int; toll: int; } root_type S;");
  write("g/rules/tax.yaml", "tax: 1");
  write("g/mods/(other fields).csv", "field,value\ntoll,2");
  write("g/loose.yaml", "Name: M\ntoll: 3");
  CHECK(value_in(build({"--baseline", "g"}), "toll") == "0");
  write("g/more.yaml", "toll: 4");
  CHECK(contains(run({"stamp", "g"}).err, "the baseline could be g/more.yaml or g/rules"));
}

TEST_CASE("a mod that forgets its name does not pass for the whole game") {
  const Scratch scratch;
  write("m.yaml", "treasures: {crown: {price: 9}}");
  for (const char* command : {"stamp", "dump", "info", "diff"})
    CHECK(contains(run(Words{command, "m.yaml"} + dungeon_game).err, "the mod needs a name"));
}

TEST_CASE("the settings in a whole game count only if they are the user's own") {
  struct ForeignFiles final : Files {
    explicit ForeignFiles(const Files& files) : behind(files) {}
    FileKind kind(std::string_view path) const override { return behind.kind(path); }
    std::vector<FolderItem> list(std::string_view path) const override { return behind.list(path); }
    std::string read(std::string_view path, SizeLimit limit) const override {
      return behind.read(path, limit);
    }
    std::uintmax_t size(std::string_view path) const override { return behind.size(path); }
    std::string peek(std::string_view path, std::size_t size) const override {
      return behind.peek(path, size);
    }
    bool is_users_own(std::string_view /*path*/) const override { return false; }
    const Files& behind;
  };
  const FilesInMemory files{{"g/s.fbs", "table S { tax: int; } root_type S;"},
                            {"g/base.yaml", "tax: 1"},
                            {"g/rulepack.yaml", "baseline: ../other.yaml"},
                            {"other.yaml", "tax: 2"}};
  const MemoryFiles own(files);
  Report report;
  CHECK(Workspace(own).baseline({.baseline = "g"}, {}, report)->rules["tax"].number() == 2);
  CHECK(
      Workspace(ForeignFiles(own)).baseline({.baseline = "g"}, {}, report)->rules["tax"].number() ==
      1);
}

TEST_CASE("the extension of a dump's output decides its form") {
  const Scratch scratch;
  const Hash wanted = build(dungeon_game).ruleset_hash();
  for (const auto& [file, start] : {std::pair("a.yaml", "game: dungeon"),
                                    {"a.YML", "game: dungeon"},
                                    {"a.xlsx", "PK"},
                                    {"a.txt", "{"}}) {
    output_of({"dump", "out.rulepack", "-o", file});
    CHECK(read(file).starts_with(start));
    CHECK(build({dungeon_game[0], dungeon_game[1], "--baseline", file}, "b.rulepack")
              .ruleset_hash() == wanted);
  }
  CHECK(contains(run({"dump", "out.rulepack", "-o", "a.csv"}).err, R"(but not to "csv")"));
  CHECK_FALSE(std::filesystem::exists("a.csv"));
}

}  // namespace rulepack::testing
