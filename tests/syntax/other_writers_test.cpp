// What other programs write, and rulepack must read.
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

std::string rules_of(const std::string& fields, const std::string& file, const std::string& text) {
  write("g.fbs", "table N { a: int; } table R { " + fields + " } root_type R;");
  const std::string document =
      output_of({"dump", "--canonical", "--game", "g.fbs", write(file, text)});
  return document.substr(document.find("\"rules\":") + 8,
                         document.size() - document.find("\"rules\":") - 9);
}

}  // namespace

TEST_CASE("YAML's own tags are read, and so is a colon on the line after its key") {
  const Scratch scratch;
  CHECK(rules_of("s: [string]; n: N; t: string;", "b.yaml",
                 "s: !!set {x, y}\nn: !!omap\n- a: 1\nt: !!binary |\n  w6k=\n") ==
        R"({"n":{"a":1},"s":["x","y"],"t":"é"})");
  CHECK(rules_of("n: N; t: string;", "b.yaml", "{n # why\n: {\"a\"\n  :1}, t\n\n: x}") ==
        R"({"n":{"a":1},"t":"x"})");
}

TEST_CASE("what flatc takes builds") {
  const Scratch scratch;
  CHECK(rules_of(R"(s: string = "x"; v: [int] = []; t: string; f: float; old: int (deprecated);)",
                 "b.json",
                 R"({"t": "\x41\xC3\xA9", "f": -0x1.8p1, "old": 4})") == R"({"f":-3,"t":"Aé"})");
  CHECK(
      run({"check", "--game", "g.fbs", "--baseline", write("b.json", R"({"t": "\xC3"})")}).status ==
      1);
}

TEST_CASE("a small zip64 archive is read, and another compression than deflate is named") {
  const Scratch scratch;
  write("m/mod.yaml", "name: M\n#" + std::string(500, ' '));
  REQUIRE(shell("zip -qr -fz wide.zip m && zip -qr -Z bzip2 other.zip m").status == 0);
  output_of({"check", "wide.zip"});
  CHECK(compiler::contains(run({"check", "other.zip"}).err, "compressed with bzip2"));
}

}  // namespace rulepack::testing
