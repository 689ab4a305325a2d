// Rulesets and schemas at the edges of what a pack can hold.
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("entries that leave a thousand fields absent read back") {
  const Scratch scratch;
  std::string fields;
  std::string entries;
  for (int i = 0; i < 1000; ++i) fields += formatted("f{}: short = null;", i);
  for (int i = 0; i < 1500; ++i) entries += formatted("e{}: {{f0: 1}}, ", i);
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
      text += formatted("table T{} {{", table);
      for (int i = 0; i < 50; ++i)
        text += formatted("\n/// {}\nf{}: int (min: \"0\", max: \"9\");", comment, i);
      text += "}\n";
      root += formatted("t{0}: T{0};", table);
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

}  // namespace rulepack::testing
