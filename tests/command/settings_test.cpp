// rulepack.yaml and --watch.
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("rulepack.yaml gives defaults, unless it is a mod's own") {
  const Scratch scratch;
  write("rulepack.yaml", "game: g.fbs\nbaseline: base.yaml\ninclude: shared\n");
  write("g.fbs", R"(include "top.fbs"; root_type Top;)");
  write("shared/top.fbs", "table Top { n: int; }");
  write("base.yaml", "n: 1");
  write("my mod/mod.yaml", "name: M\nn: 2");
  write("my mod/rulepack.yaml", "baseline: elsewhere");
  CHECK(
      contains(shell("cd 'my mod' && rulepack check .").out, "Using ../rulepack.yaml\nNo errors"));
  CHECK(run({"check", "my mod", "--no-config"}).status == 1);
  build({"my mod", "--depfile", "out.d"});
  CHECK(
      read("out.d").starts_with("out.rulepack: \\\n  base.yaml \\\n  g.fbs \\\n  my\\ mod/mod.yaml "
                                "\\\n  shared/top.fbs \\\n  rulepack.yaml \\\n  my\\ mod\n"));
}

TEST_CASE("--watch runs again when an input changes") {
  const Scratch scratch;
  write("m.yaml", "name: [");
  const Ran ran = shell(R"(rulepack check m.yaml --watch >log 2>&1 &
      await() { for try in $(seq 600); do grep -q "$1" log && return; sleep 0.05; done; }
      await Watching; echo 'name: Mended' >m.yaml; await Mended; kill $!; cat log)");
  CHECK(contains(ran.out, ": error: "));
  CHECK(contains(ran.out, "mod       Mended"));
}

}  // namespace rulepack::testing
