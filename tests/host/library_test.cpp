// What the public header promises to a game that compiles mods itself.
#include <rulepack/compiler.h>

#include <future>

#include "tests/support/support.h"

namespace rulepack::testing {

TEST_CASE("an outcome still binds to two names, and a build can be passed as a function") {
  compiler::Outcome outcome = std::async(compiler::build, compiler::BuildOptions{}).get();
  auto& [pack, diagnostics] = outcome;
  CHECK((&pack == &outcome.pack && &diagnostics == &outcome.diagnostics));
  const auto [same_pack, no_diagnostics] = compiler::build({});
  auto [moved_pack, moved_diagnostics] = std::move(outcome);
  CHECK(same_pack->stamp() == moved_pack->stamp());
}

TEST_CASE("a build lists what it read, listed and missed, even if it fails") {
  const Scratch scratch;
  write("mod/mod.yaml", "{name: M, $include: [parts/]}");
  write("mod/parts/a.yaml", "creatures: {newt: {health: 9999, sprite: art/new.png}}");
  write("mod/notes.txt", "");
  const compiler::Outcome outcome =
      compiler::build({.mods = {"mod", "absent.yaml"}, .baseline = "data/dungeon"});
  REQUIRE_FALSE(outcome.pack);
  const auto watches = [&](const char* path) {
    return std::ranges::count(outcome.watch_paths, path) == 1;
  };
  for (const char* path : {"mod/mod.yaml", "mod/parts", "mod/parts/a.yaml", "absent.yaml",
                           "data/dungeon/dungeon.fbs", "data/dungeon/lang/de.po"}) {
    INFO(path);
    CHECK(watches(path));
  }
  CHECK_FALSE(watches("mod/notes.txt"));
}

}  // namespace rulepack::testing
