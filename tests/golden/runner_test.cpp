// A golden case is one file: its commands, its input files, and all that the commands print.
// "-- NAME COUNT --" repeats a file's text. `tools/test --update` rewrites the expected parts.
// Each case is a test of its own, so `tools/test golden/bind/keys` runs bind/keys.txt alone.
#include "compiler/games/registry.h"
#include "compiler/lsp/lines.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

constexpr std::string_view divider = "-- expected --\n";

// Writes the case's files into the working folder, and gives its command lines.
std::vector<std::string_view> set_up(std::string_view setup) {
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
  return split(parts.front(), "\n");
}

// The words after "$ rulepack".
Words words_of(std::string_view line) {
  const auto words = split(line, " ");
  return {words.begin() + 2, words.end()};
}

std::string transcript_of(std::string_view setup) {
  const Scratch scratch;
  std::string transcript;
  for (const std::string_view line : set_up(setup)) {
    const Ran ran = run(words_of(line));
    transcript += formatted("{}\n{}{}exit {}\n", line, ran.err, ran.out, ran.status);
  }
  return transcript;
}

Json findings_of(Words words) {
  const auto format = std::ranges::find(words, "--format");
  words.erase(format, format == words.end() ? format : format + 2);
  const Json result = Json::parse(run(words + Words{"--format", "json"}).out, nullptr, false);
  return result.contains("diagnostics") ? result["diagnostics"] : Json::array();
}

// The edits of one fix are all in one file, in the order of its text.
std::string with_edits(std::string text, const Json& edits) {
  const Lines lines(text);
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    const Json range = lines.range_of(TextEdit{"", (*edit)["line"], (*edit)["column"],
                                               (*edit)["endLine"], (*edit)["endColumn"], ""});
    const std::size_t start = lines.offset_of(range["start"]);
    text.replace(start, lines.offset_of(range["end"]) - start, (*edit)["text"].get<std::string>());
  }
  return text;
}

// Applies each fix by itself, and sees that its diagnostic goes and that the file can still be
// read.
void check_fixes(std::string_view setup) {
  const Scratch scratch;
  for (const std::string_view line : set_up(setup)) {
    const Json found = findings_of(words_of(line));
    for (const Json& diagnostic : found) {
      if (!diagnostic.contains("fix")) continue;
      INFO(line << '\n' << diagnostic.dump());
      const std::string file = diagnostic["fix"][0]["file"];
      REQUIRE_FALSE(file.starts_with("data/"));
      const std::string text = read(file);
      write(file, with_edits(text, diagnostic["fix"]));
      const Json left = findings_of(words_of(line));
      write(file, text);
      const auto is_it = [&](const Json& each) {
        return each["message"] == diagnostic["message"] && each["file"] == diagnostic["file"];
      };
      const auto is_syntax_error = [](const Json& each) { return each["code"] == "syntax"; };
      CHECK(std::ranges::count_if(left, is_it) < std::ranges::count_if(found, is_it));
      CHECK(std::ranges::count_if(left, is_syntax_error) <=
            std::ranges::count_if(found, is_syntax_error));
    }
  }
}

void run_golden_case() {
  const std::string file =
      in_source("tests/" + Catch::getResultCapture().getCurrentTestName() + ".txt");
  const std::string text = read(file);
  const std::string setup = text.substr(0, text.find(divider));
  const std::string actual = formatted("{}{}{}", setup, divider, transcript_of(setup));
  if (std::getenv("RULEPACK_UPDATE_GOLDEN")) write(file, actual);
  CHECK(actual == read(file));
  check_fixes(setup);
}

[[maybe_unused]] const bool are_cases_registered = [] {
  const std::string root = in_source("tests/");
  for (const std::string& file : files_in(root + "golden")) {
    if (!file.ends_with(".txt")) continue;
    const std::string name = file.substr(root.size(), file.rfind('.') - root.size());
    REGISTER_TEST_CASE(run_golden_case, name, "[golden]");
  }
  return true;
}();

}  // namespace

TEST_CASE("every code has a golden case, and a row in the manual") {
  std::string cases;
  for (const std::string& file : files_in(in_source("tests/golden")))
    cases += file.ends_with(".txt") ? read(file) : "";
  const std::string manual = read(in_source("docs/diagnostics.md"));
  for (const Code& code : all_codes()) {
    INFO(code.name);
    // No input should give the first, the second takes 10,000 diagnostics, and no command edits a
    // mod. Each has a test in C++.
    if (!is_one_of(code.name,
                   {codes::internal_error.name, codes::not_shown.name, codes::cannot_edit.name}))
      CHECK(contains(cases, formatted(" [{}]\n", code.name)));
    CHECK(contains(manual, formatted("| `{}` | {} |", code.name,
                                     code.severity == Severity::error ? "error" : "warning")));
  }
}

}  // namespace rulepack::testing
