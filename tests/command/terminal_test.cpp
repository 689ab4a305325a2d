// What only a person at a terminal gets: colour and a line of progress.
#include <map>

#include "compiler/base/text.h"
#include "tests/support/support.h"
#include "tools/rulepack/console.h"

namespace rulepack::testing {
namespace {

using Variables = std::map<std::string, std::string>;

struct PretendTerminal final : cli::Console {
  bool print(std::string_view result) override {
    ran.out += result;
    return true;
  }
  void complain(std::string_view diagnostics) override { ran.err += diagnostics; }
  bool is_terminal() const override { return true; }
  std::string environment(const char* name) const override {
    return variables.contains(name) ? variables.at(name) : "";
  }

  Variables variables;
  Ran ran{};
};

Ran run_at_terminal(const Words& words, Variables variables = {}) {
  PretendTerminal console;
  console.variables = std::move(variables);
  console.ran.status = cli::run(words, console);
  return console.ran;
}

std::string without_colour(std::string text) {
  for (std::size_t at = 0; (at = text.find("\x1b[", at)) != std::string::npos;)
    text.erase(at, text.find('m', at) + 1 - at);
  return text;
}

}  // namespace

using compiler::contains;

TEST_CASE("diagnostics have colour at a terminal, unless NO_COLOR is set") {
  const Scratch scratch;
  const Words check{"check", write("m.yaml", "name: M\nunits: {scout: {moves: 99}}")};
  const std::string plain = run(check).err;
  CHECK(plain.starts_with("m.yaml:2:24: error: "));
  CHECK_FALSE(contains(plain, "\x1b"));

  const std::string coloured = run_at_terminal(check).err;
  CHECK(coloured.starts_with("\x1b[1mm.yaml:2:24: \x1b[31merror:\x1b[0m "));
  CHECK(contains(coloured, "\x1b[31m^~\x1b[0m\n"));
  CHECK(without_colour(coloured) == plain);
  write("fine.yaml", "name: F\nunits: {scout: {moves: 3}}");
  CHECK(contains(run_at_terminal({"check", "fine.yaml", "fine.yaml"}).err, "\x1b[33mwarning:"));

  CHECK(run_at_terminal(check, {{"NO_COLOR", "1"}}).err == plain);
  CHECK(run_at_terminal(check, {{"NO_COLOR", ""}}).err == coloured);
  // The real command, into a pipe.
  CHECK(shell("unset NO_COLOR; TERM=xterm rulepack check m.yaml").out == plain);
  for (const char* format : {"json", "github", "prompt"}) {
    const Words for_a_program = check + Words{"--format", format};
    CHECK(run_at_terminal(for_a_program).out == run(for_a_program).out);
  }
}

TEST_CASE("long work shows its progress at a terminal, and then clears the line") {
  const Scratch scratch;
  const std::string stamp = build({}).stamp();
  for (const std::string name : {"a", "b", "c"}) {
    write("mods/" + name + ".yaml", "name: " + name);
    write("saves/" + name + ".sav", stamp);
  }
  for (const auto& [words, progress] :
       {std::pair(Words{"check", "--each", "mods"}, "1 of 3 mods\r2 of 3 mods\r\x1b[K"),
        {Words{"saves", "saves"}, "1 of 3 files\r2 of 3 files\r\x1b[K"}}) {
    const Ran watched = run_at_terminal(words);
    const Ran unwatched = run(words);
    CHECK(watched.status == 0);
    CHECK(watched.err == progress);
    CHECK(unwatched.err.empty());
    CHECK(watched.out == unwatched.out);
  }
}

TEST_CASE("progress is shown at most 200 times") {
  const Scratch scratch;
  for (int save = 0; save < 450; ++save) write("saves/" + std::to_string(save), "turn 1");
  const std::string progress = run_at_terminal({"saves", "saves"}).err;
  CHECK(std::ranges::count(progress, '\r') <= 200);
  CHECK(progress.ends_with(" of 450 files\r\x1b[K"));
}

}  // namespace rulepack::testing
