// Stores and outputs, under the worst that a process can meet.
#include <rulepack/compiler.h>

#include <csignal>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using compiler::formatted;

#ifdef __has_feature
constexpr bool is_sanitized = __has_feature(address_sanitizer);
#else
constexpr bool is_sanitized = false;
#endif

std::string scout_mod(int cost, const std::string& title = "Scout") {
  return write(formatted("mods/{}-{}.yaml", title, cost),
               formatted("name: {}\nunits: {{scout: {{cost: {}}}}}", title, cost));
}

}  // namespace

TEST_CASE("a sound entry stays, and a damaged one is mended") {
  const Scratch scratch;
  const Pack first = build({scout_mod(30, "First"), "--store", "store"});
  const std::string entry = Store("store").path(first.ruleset_hash());
  build({scout_mod(30, "Second"), "--store", "store"}, "second.rulepack");
  CHECK(read(entry) == first.bytes());

  for (const std::string& damage :
       {std::string(first.bytes().substr(0, 99)), std::string(build({}).bytes())}) {
    write(entry, damage);
    CHECK(Store("store").open(first.ruleset_hash()).error().code == ErrorCode::damaged);
    CHECK(run({"store", "verify", "--store", "store"}).status == 1);
    CHECK(compiler::reproduce(first.portable_stamp(), {"store", "", ""}).pack);
    CHECK(output_of({"store", "add", "second.rulepack", "--store", "store"}).starts_with("mended"));
    CHECK(run({"store", "verify", "--store", "store"}).status == 0);
  }
}

TEST_CASE("a save outlives an update of its game, and a schema that has grown") {
  const Scratch scratch;
  build(dungeon_game + Words{"--store", "store"});
  std::string schema = read("data/dungeon/dungeon.fbs");
  schema.insert(schema.find("price: uint;") + 12, " cursed: bool = null;");
  const compiler::Outcome built =
      compiler::build({{write("m.yaml", "name: M\ntreasures: {crown: {cursed: yes}}")},
                       write("grown.fbs", schema),
                       "data/dungeon/baseline.yaml"});
  REQUIRE(built.pack);
  CHECK(compiler::reproduce(built.pack->portable_stamp()).diagnostics.at(0).code ==
        "not-reproducible");
  CHECK(compiler::reproduce(built.pack->portable_stamp(), {"store", "grown.fbs", ""}).pack);
}

TEST_CASE("many processes share a store") {
  const Scratch scratch;
  for (int i = 0; i < 12; ++i) scout_mod(30 + i % 3, formatted("T{}", i));
  CHECK(shell("ls mods | xargs -P 12 -I % rulepack build mods/% -o %.rulepack --store store")
            .status == 0);
  CHECK(files_in("store").size() == 4);
  CHECK(run({"store", "verify", "--store", "store"}).status == 0);
}

TEST_CASE("a batch gives the same bytes on any number of threads") {
  const Scratch scratch;
  for (int cost = 1; cost <= 24; ++cost) scout_mod(cost);
  output_of({"build", "--each", "mods", "-o", "one", "-j", "1"});
  output_of({"build", "--each", "mods", "-o", "six", "-j", "6"});
  REQUIRE(files_in("one").size() == 25);
  for (const std::string& file : files_in("one")) CHECK(read(file) == read("six" + file.substr(3)));

  scout_mod(0);
  CHECK(run({"build", "--each", "mods", "-o", "none"}).status == 1);
  CHECK_FALSE(std::filesystem::exists("none"));
}

TEST_CASE("a build killed at any of its writes leaves the output and the store whole") {
  const Scratch scratch;
  // strace delivers the signal as the nth such call begins, so each of them is met.
  for (const std::string call : {"write", "fsync", "link,linkat", "rename,renameat,renameat2"}) {
    int kills = 0;
    for (bool was_killed = true; was_killed; kills += was_killed ? 1 : 0) {
      std::filesystem::remove_all("store");
      const std::string after(build({scout_mod(2)}).bytes());
      const std::string before(build({scout_mod(1)}).bytes());
      was_killed =
          shell(
              formatted(
                  "ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e "
                  "inject={}:signal=KILL:when={} rulepack build {} -o out.rulepack --store store; "
                  "[ $? = 137 ]",
                  call, kills + 1, scout_mod(2)))
              .status == 0;
      CHECK((read("out.rulepack") == after || (was_killed && read("out.rulepack") == before)));
      CHECK(run({"store", "verify", "--store", "store"}).status != 1);
    }
    INFO(call);
    CHECK(kills > 0);
  }
}

TEST_CASE("an interrupted build takes its drafts away") {
  const Scratch scratch;
  for (const std::string title : {"A", "B", "C"}) scout_mod(9, title);
  for (const auto& [name, number] :
       {std::pair("INT", SIGINT), {"TERM", SIGTERM}, {"HUP", SIGHUP}}) {
    // The command keeps ignoring a signal that was ignored when it started, as under nohup.
    const auto inherited = std::signal(number, SIG_DFL);
    for (const std::string words : {"mods/A-9.yaml -o out.rulepack", "--each mods -o packs -j 1"}) {
      const Words files = files_in(".");
      const Ran ran = shell(formatted(
          "strace -o /dev/null -e inject=write:signal={}:when=1 rulepack build {}; exit $?", name,
          words));
      CHECK(ran.status == 128 + number);
      // UBSan probes memory by writing to a pipe, so there the signal comes before any draft.
      CHECK((is_sanitized || compiler::contains(ran.out, "interrupted")));
      CHECK(files_in(".") == files);
    }
    (void)std::signal(number, inherited);
  }
}

TEST_CASE("success is told only once the output is in place, on any file system") {
  const Scratch scratch;
  const auto with_fault = [](const std::string& fault) {
    return shell("ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e inject=" + fault +
                 " rulepack build -o out.rulepack --store store");
  };
  CHECK(with_fault("fsync:error=EINVAL").status == 0);
  const Ran ran = with_fault("rename,renameat,renameat2:error=EIO");
  CHECK(ran.status == 2);
  CHECK_FALSE(compiler::contains(ran.out, "Built"));
}

TEST_CASE("a failed write changes nothing, and the status says so") {
  const Scratch scratch;
  const std::string before(build({"--store", "store"}).bytes());
  const std::string command = formatted("rulepack build {} -o out.rulepack", scout_mod(9));
  const Words files = files_in(".");
  CHECK(shell("ulimit -f 8; " + command).status == 2);
  CHECK(shell("ulimit -f 8; rulepack build mods/* -o - --store store >/dev/null").status == 2);
  CHECK(shell("ulimit -f 8; rulepack build --each mods -o packs").status == 2);
  CHECK(read("out.rulepack") == before);
  CHECK(files_in(".") == files);
  CHECK(shell("rulepack dump out.rulepack >/dev/full").status == 2);
}

TEST_CASE("a reader that has had enough is no failure") {
  const Scratch scratch;
  // The reader of this pipe has gone before the command starts.
  const Ran ran = shell("mkfifo pipe; (exec <pipe) & exec 3>pipe; wait; rulepack new >&3");
  CHECK(ran.status == 0);
  CHECK(ran.out.empty());
}

}  // namespace rulepack::testing
