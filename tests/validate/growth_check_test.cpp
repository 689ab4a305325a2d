// `check --since` on a pack: what would break the shipped packs, and what would outdate the saves.
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

std::string messages_after(const std::string& shipped, const std::string& now,
                           const std::string& force_align = "") {
  const auto game = [](const std::string& fields, const std::string& attributes) {
    return game_with("struct P " + attributes +
                         " { x: int; y: int; } table Item { id: string (key); p: P; " + fields +
                         " }",
                     "items: [Item];", "items: {a: {}}");
  };
  build(game(shipped, ""), "shipped.rulepack");
  return run(Words{"check", "--since", "shipped.rulepack"} + game(now, force_align)).err;
}

}  // namespace

TEST_CASE("a deprecated field must keep its name, place and type") {
  const Scratch scratch;
  const std::string live = "old: string; n: string;";
  const std::string retired = "old: string (deprecated); n: string;";
  for (const std::string& shipped : {live, retired}) {
    for (const char* now : {"label: string; n: string;", "old: int (deprecated); n: string;",
                            "old: int = null; n: string;",
                            "other: string (deprecated); n: string; old: string (deprecated);"}) {
      INFO(shipped << " becomes " << now);
      CHECK(compiler::contains(messages_after(shipped, now), "[breaking-change]"));
    }
    CHECK(messages_after(shipped, retired).empty());
  }
  CHECK(compiler::contains(messages_after(live, live, "(force_align: 8)"), "force_align"));
}

TEST_CASE("a change of the schema gets a warning just when it changes the gameplay hash") {
  const Scratch scratch;
  for (const char* now :
       {"n: int; armor: int;", "n: int; armor: int = null;", "n: int; order: int (position);",
        "n: int; order: int = null (position);", "n: int (deprecated);",
        "n: int; tint: int (cosmetic);", "n: int; tags: [string];", "n: int; q: P;"}) {
    INFO(now);
    const bool is_warned = compiler::contains(messages_after("n: int;", now), "[outdates-saves]");
    const Pack grown = build({"--game", "g.fbs", "--baseline", "base.yaml"});
    CHECK(is_warned == (grown.gameplay_hash() != Pack::read("shipped.rulepack")->gameplay_hash()));
  }
}

TEST_CASE("the folder of an earlier release has its schema compared too") {
  const Scratch scratch;
  write("old/g.fbs", "table R { a: int; b: int; } root_type R;");
  write("old/base.yaml", "a: 1");
  const Words check{"check", "--since", "old"};
  CHECK(run(check + game_with("", "a: int; b: int;", "a: 2")).err.empty());
  CHECK(compiler::contains(run(check + game_with("", "b: int; a: int;", "a: 2")).err,
                           "[breaking-change]"));
}

}  // namespace rulepack::testing
