// What the public header promises to a game that compiles mods itself.
#include <rulepack/compiler.h>

#include <future>

#include "tests/support/support.h"

namespace rulepack::testing {

// An overload or a third member would break these lines in a game that was written for an earlier
// release.
TEST_CASE("an outcome binds to two names, and a build can be passed as a function") {
  const auto [pack, diagnostics] = std::async(compiler::build, compiler::BuildOptions{}).get();
  CHECK((pack && diagnostics.empty()));
}

TEST_CASE("a build lists what it read, listed and missed, even if it fails") {
  const Scratch scratch;
  write("mod/mod.yaml", "{name: M, $include: [parts/]}");
  write("mod/parts/a.yaml", "creatures: {newt: {health: 9999, sprite: art/new.png}}");
  write("mod/notes.txt", "");
  Words paths;
  REQUIRE_FALSE(
      compiler::build(
          {.mods = {"mod", "absent.yaml"}, .baseline = "data/dungeon", .watch_paths = &paths})
          .pack);
  const auto watches = [&](const char* path) { return std::ranges::count(paths, path) == 1; };
  for (const char* path : {"mod/mod.yaml", "mod/parts", "mod/parts/a.yaml", "absent.yaml",
                           "data/dungeon/dungeon.fbs", "data/dungeon/lang/de.po"}) {
    INFO(path);
    CHECK(watches(path));
  }
  CHECK_FALSE(watches("mod/notes.txt"));
}

}  // namespace rulepack::testing
