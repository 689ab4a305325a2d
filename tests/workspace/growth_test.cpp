// Where a cost must grow faster than the input, there is a limit. tools/bench measures the rest.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/syntax/archive.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

Words tags_game(const std::string& rules = "") {
  return game_with("table Item { id: string (key); n: int; m: int; }",
                   R"(tags: [int] (unique); numbers: [int]; items: [Item] (mods: "extend");)",
                   rules);
}

}  // namespace

TEST_CASE(
    "the lists that a stack changes have a limit, since a pack holds each again for each mod") {
  const Scratch scratch;
  std::string numbers;
  for (int i = 0; i < 20'000; ++i) numbers += "1,";
  Words words = Words{"check"} + tags_game(formatted("numbers: [{}]", numbers));
  for (int i = 0; i < 500; ++i)
    words.push_back(write(formatted("{}.yaml", i), formatted("name: M\nnumbers: {{add: {}}}", i)));
  CHECK(contains(
      run(words).err,
      "493.yaml: error: the lists that a stack's mods change may have at most 10,000,000 items"));
}

TEST_CASE("many parts add to and remove from one unique list in order") {
  const Scratch scratch;
  write("mod/mod.yaml", "name: M\n$include: parts\ntags: {add: [1, 2, 2]}");
  write("mod/parts/a.yaml", "tags: {add: [2, 3], remove: [1]}");
  write("mod/parts/b.yaml", "tags: {add: [1, 3, 4], remove: [2]}");
  write("mod/parts/c.yaml", "tags: {add: [4, 2]}");
  CHECK(value_in(build(tags_game("tags: [1]") + Words{"mod"}), "tags") == "[3,1,4,2]");
}

TEST_CASE("a chain of requirements in a folder of mods has a limit") {
  const Scratch scratch;
  write("mods/m0.yaml", "name: M");
  for (int i = 1; i <= 101; ++i)
    write(formatted("mods/m{}.yaml", i), formatted("name: M\n$requires: [m{}]", i - 1));
  const std::string errors = run(Words{"check", "--each", "mods"} + tags_game()).err;
  CHECK(errors.starts_with("mods/m101.yaml: error: in a folder of mods, one may require at most"));
  CHECK_FALSE(contains(errors, "m100.yaml"));
}

TEST_CASE("a mod's patterns may try only so many names") {
  const Scratch scratch;
  std::string patterns;
  for (int i = 0; i < 500; ++i) write(formatted("mod/p/{}.yaml", i), "{}");
  for (int i = 0; i < 2001; ++i) patterns += "p/1*, ";
  write("mod/mod.yaml", formatted("name: M\n$include: [{}]", patterns));
  CHECK(contains(run(Words{"check", "mod"} + tags_game()).err,
                 "patterns may try at most 1,000,000 names"));
}

TEST_CASE("a small archive may not unpack to very much YAML") {
  const Scratch scratch;
  const std::string part(std::size_t{5} << 20, '\n');
  write("mod.zip",
        zip_of({{"mod.yaml", "name: M\n$include: p"}, {"p/a.yaml", part}, {"p/b.yaml", part}}));
  CHECK(contains(run(Words{"check", "mod.zip"} + tags_game()).err,
                 "the YAML in an archive may be at most 50 times"));
}

TEST_CASE("blank cells and lines in a CSV file keep the other cells in their columns") {
  const Scratch scratch;
  const Ran ran = run(Words{"build", "-o", "out.rulepack",
                            write("items.csv", "\n,,\n,id,,m,n,\n\n,a, ,1,2,\n,b,,,3\n")} +
                      tags_game());
  REQUIRE(ran.err.empty());
  CHECK(value_in(*Pack::read("out.rulepack"), "items") ==
        R"({"a":{"m":1,"n":2},"b":{"m":0,"n":3}})");
}

}  // namespace rulepack::testing
