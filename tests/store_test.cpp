// Stores and outputs, under the worst that a process can meet.
#include <rulepack/compiler.h>
#include <spawn.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <random>
#include <thread>

#include "compiler/base/compose.h"
#include "compiler/base/text.h"
#include "tests/support.h"

namespace rulepack::testing {
namespace {

using compiler::compose;

std::string scout_mod(int cost, const std::string& title = "Scout") {
  return write(compose("mods/{}-{}.yaml", title, cost),
               compose("name: {}\nunits: {{scout: {{cost: {}}}}}", title, cost));
}

// Runs the real program, and kills it after that long.
void run_until(Words words, std::chrono::nanoseconds patience) {
  words.insert(words.begin(), RULEPACK_PROGRAM_DIR "/rulepack");
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", 1, 0);
  pid_t child = 0;
  std::array<char*, 1> no_environment{};
  REQUIRE(posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(),
                      no_environment.data()) == 0);
  posix_spawn_file_actions_destroy(&actions);
  std::this_thread::sleep_for(patience);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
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
  for (int i = 0; i < 12; ++i) scout_mod(30 + i % 3, compose("T{}", i));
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

TEST_CASE("a build killed at any moment leaves the output and the store whole") {
  const Scratch scratch;
  // The moments are spread over however long a build takes here.
  const auto start = std::chrono::steady_clock::now();
  REQUIRE(shell(compose("rulepack build {} -o out.rulepack --store store", scout_mod(1))).status ==
          0);
  const auto length = std::chrono::steady_clock::now() - start;
  std::mt19937 random(1);
  for (int cost = 2; cost < 60; ++cost) {
    const std::string before = read("out.rulepack");
    const std::string after(build({scout_mod(cost)}, "expected.rulepack").bytes());
    run_until({"build", scout_mod(cost), "-o", "out.rulepack", "--store", "store"},
              length * static_cast<int>(random() % 100) / 100);
    CHECK((read("out.rulepack") == before || read("out.rulepack") == after));
  }
  CHECK(run({"store", "verify", "--store", "store"}).status == 0);
}

TEST_CASE("an interrupted batch takes its drafts away") {
  const Scratch scratch;
  for (const std::string title : {"A", "C"}) scout_mod(9, title);
  // The batch waits at this pipe with one draft made, so the signal comes in mid-run.
  const Ran ran = shell(
      "mkfifo mods/B.yaml; rulepack build --each mods -o packs -j 1 & exec 3>mods/B.yaml; "
      "ls -A packs; kill $!; echo name: B >&3; exec 3>&-; wait $!");
  CHECK(ran.status == 128 + SIGTERM);
  CHECK(ran.out.starts_with(".rulepack-"));
  CHECK(compiler::contains(ran.out, "interrupted"));
  CHECK_FALSE(std::filesystem::exists("packs"));
}

TEST_CASE("a failed write changes nothing, and the status says so") {
  const Scratch scratch;
  const std::string before(build({"--store", "store"}).bytes());
  const std::string command = compose("rulepack build {} -o out.rulepack", scout_mod(9));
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
