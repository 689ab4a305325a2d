// rulepack.yaml and --watch.
#include "compiler/base/memory_files.h"
#include "compiler/base/text.h"
#include "compiler/host/disk.h"
#include "compiler/workspace/project.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

namespace {

// The disk, as if one file on it belonged to another user.
class WithStrangersFile final : public Files {
 public:
  explicit WithStrangersFile(std::string path) : strangers_(std::move(path)) {}

  FileKind kind(std::string_view path) const override { return disk().kind(path); }
  std::vector<FolderItem> list(std::string_view path) const override { return disk().list(path); }
  std::string read(std::string_view path, SizeLimit limit) const override {
    return disk().read(path, limit);
  }
  std::uintmax_t size(std::string_view path) const override { return disk().size(path); }
  std::string peek(std::string_view path, std::size_t size) const override {
    return disk().peek(path, size);
  }
  std::string absolute(std::string_view path) const override { return disk().absolute(path); }
  bool is_users_own(std::string_view path) const override {
    return !disk().is_same(path, strangers_);
  }

 private:
  std::string strangers_;
};

}  // namespace

TEST_CASE("rulepack.yaml gives defaults, unless it is a mod's own") {
  const Scratch scratch;
  write("rulepack.yaml", "game: g.fbs\nbaseline: base.yaml\ninclude: shared\n");
  write("g.fbs", R"(include "top.fbs"; root_type Top;)");
  write("shared/top.fbs", "table Top { n: int; }");
  write("base.yaml", "n: 1");
  write("my mod/mod.yaml", "name: M\nn: 2");
  write("my mod/rulepack.yaml", "baseline: elsewhere");
  const Ran inside = shell("cd 'my mod' && rulepack check . --strict");
  CHECK(inside.status == 0);
  CHECK(inside.out.starts_with("Using ../rulepack.yaml\nNot using rulepack.yaml: a mod may be"));
  CHECK(run({"check", "my mod", "--no-config"}).status == 1);
  build({"my mod", "--depfile", "out.d"});
  CHECK(
      read("out.d").starts_with("out.rulepack: \\\n  base.yaml \\\n  g.fbs \\\n  my\\ mod/mod.yaml "
                                "\\\n  shared/top.fbs \\\n  rulepack.yaml \\\n  my\\ mod\n"));
}

TEST_CASE("a project that init made is a whole game, whose data no dump replaces") {
  const Scratch scratch;
  const std::string data =
      read(write("reef/rules/baits.json", R"([{"id": "worm"}, {"id": "fly"}])"));
  std::filesystem::current_path("reef");
  output_of({"init", std::filesystem::absolute("rules").string()});
  CHECK(read("rulepack.yaml").ends_with("baseline: rules\n"));
  CHECK(run({"info", "."}).err.empty());

  write("rulepack.yaml", "game: .\\reef.fbs\nbaseline: ..\\reef\\rules");
  build({});
  CHECK(run({"dump", "out.rulepack", "-o", "rules/baits.json"}).status == 2);
  CHECK(read("rules/baits.json") == data);
  for (const char* output : {"rules.json", "rules.json", "rules/all.json", "rules/all.json"})
    CHECK(run({"dump", "out.rulepack", "-o", output}).status == 0);
}

TEST_CASE("another user's rulepack.yaml is passed over") {
  const Scratch scratch;
  write("rulepack.yaml", "game: unciv");
  write("team/rulepack.yaml", "game: resources");
  const auto game_by = [](const Files& files, const std::string& folder) {
    Report report;
    return find_project(files, folder, {}, false, report).defaults.game;
  };
  const WithStrangersFile inner("team/rulepack.yaml");
  CHECK(game_by(disk(), "team") == "resources");
  CHECK(game_by(inner, "team") == "unciv");
  CHECK(game_by(WithStrangersFile("rulepack.yaml"), "").empty());

  // To open it in an editor does not make it the user's.
  const FilesInMemory unsaved{{"team/rulepack.yaml", "game: tessera4x"}};
  CHECK(game_by(MemoryFiles(unsaved, &disk()), "team") == "tessera4x");
  CHECK(game_by(MemoryFiles(unsaved, &inner), "team") == "unciv");
}

TEST_CASE("a mod's own rulepack.yaml gets a remark, whoever owns the file") {
  const Scratch scratch;
  write("frost/mod.yaml", "name: Frost");
  write("frost/rulepack.yaml", "game: resources");
  const auto remarks_by = [](const Files& files) {
    Report report;
    return find_project(files, "", std::vector<std::string>{"frost"}, false, report).remarks;
  };
  REQUIRE(remarks_by(disk()).size() == 1);
  CHECK(contains(remarks_by(disk()).front(), "cannot choose its own settings"));
  CHECK(remarks_by(WithStrangersFile("frost/rulepack.yaml")) == remarks_by(disk()));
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

TEST_CASE("--watch runs again when a file that was missing appears") {
  const Scratch scratch;
  write("g.fbs", R"(include "shared/top.fbs"; root_type Top;)");
  write("shared/moved.fbs", "table Top { n: int; }");
  write("base.yaml", "n: 1");
  const Ran ran = shell(R"sh(rulepack check --game g.fbs --baseline base.yaml --watch >log 2>&1 &
      await() { for try in $(seq 600); do grep -q "$1" log && return; sleep 0.05; done; }
      await Watching; mv shared/moved.fbs shared/top.fbs; await "No errors"; kill $!; cat log)sh");
  CHECK(contains(ran.out, "No errors"));
}

TEST_CASE("settings that are passed over are named when the game had to be assumed") {
  const Scratch scratch;
  write("m/mod.yaml", "name: M\nitems: {rope: {}}");
  write("m/rulepack.yaml", "game: g.fbs");
  write("rulepack.yml", "game: g.fbs");
  const std::string err = run({"check", "m"}).err;
  CHECK(contains(err, "rulepack.yml: warning: this file is not read: rename it"));
  CHECK(contains(err, "m/rulepack.yaml: warning: this file is not read"));
  CHECK(
      contains(err, "the game here is tessera4x, so for another, give its .fbs file with --game"));
  CHECK_FALSE(contains(run({"check", "m", "--game", "tessera4x"}).err, "[unread-file]"));
}

}  // namespace rulepack::testing
