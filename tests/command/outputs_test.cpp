// What the command writes and prints.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/host/atomic_file.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("an output never costs an input or a log") {
  const Scratch scratch;
  write("hut/jsons/Units.json", "[]");
  const Ran onto_mod =
      run({"convert", "--baseline", "data/unciv/Islets", "hut", "-o", "hut/jsons/Units.json"});
  CHECK(contains(onto_mod.err, "-o would overwrite the input hut/jsons/Units.json"));
  CHECK(read("hut/jsons/Units.json") == "[]");
  const Words game = game_with("", "size: int;", "");
  const std::string schema = read("g.fbs");
  const Ran onto_schema =
      run({"build", "--game", write("top.fbs", R"(include "g.fbs"; root_type R;)"), game[2],
           game[3], "-o", "g.fbs"});
  CHECK(contains(onto_schema.err, "-o would overwrite the input g.fbs"));
  CHECK(read("g.fbs") == schema);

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
  REQUIRE(shell(formatted("mkfifo mods/b.yaml && rm {0} && mkfifo {0}", entry)).status == 0);
  CHECK(contains(run({"check", "--each", "mods"}).err, "pipe or device"));
  CHECK(run({"store", "verify", "--store", "store"}).status == 1);
  CHECK(run({"build", "-o", "b.rulepack", "--store", "store"}).status == 2);
  write("mods/caf\xE9.yaml", "name: C");
  CHECK(contains(run({"check", "--each", "mods"}).err, "its name is not UTF-8"));
}

TEST_CASE("GitHub gets ten annotations of a kind, and the rest in the log") {
  const Scratch scratch;
  const std::string out =
      run({"check", write("m.yaml", "name: M\nunits: {all: {moves: += 99}}"), "--format", "github"})
          .out;
  CHECK(split(out, "::error ").size() == 11);
  CHECK(contains(out, "more errors in this step's log\n- m.yaml:2"));
}

TEST_CASE("dump --gameplay leaves out wording, and is what the gameplay hash is of") {
  const Scratch scratch;
  const Words game =
      game_with("table Item { id: string (key); name: string (cosmetic); price: int; }",
                "items: [Item];", "items: {rope: {name: Rope, price: 2}}");
  const Words dump =
      Words{"dump", write("m.yaml", "name: M\nitems: {rope: {name: Cord, price: 3}}")} + game;
  CHECK(output_of(dump + Words{"--canonical"}) ==
        R"({"game":"g","rules":{"items":{"rope":{"name":"Cord","price":3}}}})");
  const std::string gameplay = output_of(dump + Words{"--gameplay", "--canonical"});
  CHECK(gameplay == R"({"game":"g","rules":{"items":{"rope":{"price":3}}}})");
  CHECK(Hash::of(gameplay) == build(game + Words{"m.yaml"}).gameplay_hash());

  std::string indented = output_of({"dump", "out.rulepack", "--gameplay"});
  CHECK(std::erase_if(indented, [](char c) { return c == ' ' || c == '\n'; }) > 1);
  CHECK(indented == gameplay);
  const Ran as_yaml = run(dump + Words{"--gameplay", "--to", "yaml"});
  CHECK(as_yaml.status == 2);
  CHECK(contains(as_yaml.err, "go only with JSON"));
}

TEST_CASE("a pack never replaces a source that was meant as an operand") {
  const Scratch scratch;
  const std::string hash = build({}).ruleset_hash().hex();
  write("m.yaml", "name: M");
  for (const Words& words :
       {Words{"build", "-o", "m.yaml"}, Words{"reproduce", hash, "-o", "m.yaml"},
        Words{"dump", hash, "-o", "m.yaml"}, Words{"schema", "-o", "m.yaml"}}) {
    CHECK(run(words).status == 2);
    CHECK(read("m.yaml") == "name: M");
  }
  build({}, write("empty.json", ""));
  build({}, "empty.json");
}

TEST_CASE("Make follows a mod with = in its name") {
  const Scratch scratch;
  write("a=b.yaml", "name: M");
  write("Makefile",
        "out.rulepack:\n\trulepack build a=b.yaml -o $@ --depfile out.d\n-include out.d\n");
  CHECK(shell("touch -d '1 hour ago' a=b.yaml && make && make -q").status == 0);
  CHECK(shell("touch -d '1 hour' a=b.yaml && make -q").status == 1);
}

TEST_CASE("a kill between renames leaves no half of a mod, and no manifest of other packs") {
  const Scratch scratch;
  const auto killed_at = [](int rename, const std::string& words) {
    shell(formatted(
        "strace -o /dev/null -e inject=rename,renameat,renameat2:signal=KILL:when={} rulepack {}",
        rename, words));
  };
  write("m.yaml",
        "name: M\n$mode: edit\nunits: {Clubman: {cost: 11}}\ntechs: {Tilling: {cost: 12}}");
  const std::string convert = "convert m.yaml --baseline data/unciv/Islets --to unciv -o ";
  REQUIRE(shell("rulepack " + convert + "whole").status == 0);
  const std::size_t count = files_in("whole").size();
  REQUIRE(count > 1);
  killed_at(2, convert + "new");
  CHECK(files_in("new").size() == count);
  // In a folder that exists already, the files arrive one by one, and a second run finishes.
  std::filesystem::create_directories("old/jsons");
  killed_at(2, convert + "old");
  CHECK(shell("rulepack " + convert + "old").status == 0);
  CHECK(shell("rulepack " + convert + "old").status == 2);

  for (const char* name : {"mods/a.yaml", "mods/b.yaml"}) write(name, "name: M");
  output_of({"build", "--each", "mods", "-o", "packs"});
  killed_at(2, "build --each mods -o packs");
  CHECK_FALSE(std::filesystem::exists("packs/manifest.json"));
}

TEST_CASE("JSON that is printed has no character that a terminal would act on") {
  const Scratch scratch;
  const Words game = game_with("", "text: string;", R"(text: "\u009B2J\u202E")");
  build(game + Words{write("m.yaml", R"({name: "a\u202Eb"})")});
  CHECK(contains(output_of({"dump", "out.rulepack"}), R"("\u009b2J\u202e")"));
  CHECK(contains(output_of({"info", "out.rulepack", "--format", "json"}), R"("a\u202eb")"));
}

TEST_CASE("files that are committed together are put back if one of them fails") {
  const Scratch scratch;
  write("out/changed", "old");
  write("out/removed", "old");
  {
    std::vector<compiler::AtomicFile> staged;
    for (const char* path : {"out/changed", "out/added", "out/failing"})
      staged.emplace_back(path, "new");
    std::filesystem::remove(staged.back().temporary());
    CHECK_THROWS(compiler::commit_together(staged, Words{"out/removed"}));
  }
  CHECK(files_in("out") == Words{"out/changed", "out/removed"});
  CHECK(read("out/changed") + read("out/removed") == "oldold");
}

TEST_CASE("the starting mod of a large game is a short sample, which builds when uncommented") {
  const Scratch scratch;
  std::string rules = "items: {";
  for (int n = 0; n < 5000; ++n) rules += "item" + std::to_string(n) + ": {price: 3}, ";
  const Words game =
      game_with("table Item { id: string (key); price: int; }", "items: [Item];", rules + "}");
  std::string mod = output_of(Words{"new"} + game);
  CHECK(mod.size() < 1500);
  const std::size_t sample = mod.find("# item0: {price: 3}");
  REQUIRE(sample != std::string::npos);
  build(game + Words{write("m.yaml", mod.erase(sample, 2))});
}

}  // namespace rulepack::testing
