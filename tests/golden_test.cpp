// A golden case is one file: its commands, its input files, and all that the commands print.
// "-- NAME COUNT --" repeats a file's text. `tools/test --update` rewrites the expected parts.
#include "compiler/games/registry.h"
#include "tests/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

constexpr std::string_view divider = "-- expected --\n";

std::string transcript_of(std::string_view setup) {
  const Scratch scratch;
  std::filesystem::create_directory_symlink(in_source("tests/frozen"), "frozen");
  const std::vector<std::string_view> parts = split(setup.substr(0, setup.size() - 1), "\n-- ");
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::size_t end = part.find(" --");
    const auto heading = split(part.substr(0, end), " ");
    const std::string text = end + 3 < part.size() ? std::string(part.substr(end + 4)) + '\n' : "";
    std::string bytes;
    for (int left = heading.size() > 1 ? std::stoi(std::string(heading[1])) : 1; left > 0; --left)
      bytes += text;
    write(std::string(heading[0]), bytes);
  }
  std::string transcript;
  for (const std::string_view line : split(parts.front(), "\n")) {
    const auto words = split(line, " ");
    const Ran ran = run({words.begin() + 2, words.end()});
    transcript += compose("{}\n{}{}exit {}\n", line, ran.err, ran.out, ran.status);
  }
  return transcript;
}

}  // namespace

TEST_CASE("each golden case prints what it says") {
  for (const std::string& file : files_in(in_source("tests/golden"))) {
    INFO(file);
    const std::string text = read(file);
    const std::string setup = text.substr(0, text.find(divider));
    const std::string actual = compose("{}{}{}", setup, divider, transcript_of(setup));
    if (std::getenv("RULEPACK_UPDATE_GOLDEN")) write(file, actual);
    CHECK(actual == read(file));
  }
}

TEST_CASE("every code has a golden case, and a row in the manual") {
  std::string cases;
  for (const std::string& file : files_in(in_source("tests/golden"))) cases += read(file);
  const std::string manual = read(in_source("docs/diagnostics.md"));
  for (const Code& code : all_codes()) {
    INFO(code.name);
    // No input should give the first, and the second takes 10,000 faults. Both have tests in C++.
    if (!is_one_of(code.name, {codes::internal_error.name, codes::not_shown.name}))
      CHECK(contains(cases, compose(" [{}]\n", code.name)));
    CHECK(contains(manual, compose("| `{}` | {} |", code.name,
                                   code.severity == Severity::error ? "error" : "warning")));
  }
}

}  // namespace rulepack::testing
