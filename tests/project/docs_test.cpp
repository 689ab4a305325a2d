// The manual runs. A block whose fence has title="NAME" is written to that file, and in a console
// block each "$" line must print the lines below it. There, "..." stands for any text. A
// command must succeed unless those lines show an error.
#include <regex>
#include <span>

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

bool fits(std::string_view output, std::string_view pattern) {
  const std::size_t gap = pattern.find("...");
  if (gap == npos) return output == pattern;
  if (!output.starts_with(pattern.substr(0, gap))) return false;
  for (std::size_t at = gap; at <= output.size(); ++at) {
    if (fits(output.substr(at), pattern.substr(gap + 3))) return true;
  }
  return false;
}

int run_console(std::string_view block) {
  const std::vector<std::string_view> steps = split(block.substr(2), "\n$ ");
  for (const std::string_view step : steps) {
    // Python cannot load a library that was built for a sanitizer.
    if (RULEPACK_IS_SANITIZED && step.starts_with("python3")) continue;
    const std::size_t end = std::min(step.find('\n'), step.size());
    const Ran ran = shell(std::string(step.substr(0, end)));
    INFO(step << "\nprinted:\n" << ran.out);
    CHECK(fits(trimmed(ran.out), trimmed(step.substr(end))));
    CHECK((ran.status != 0) == contains(step.substr(end), ": error: "));
  }
  return static_cast<int>(steps.size());
}

Words pages() {
  Words all = files_in(in_source("docs"));
  std::erase_if(all, [](const std::string& file) { return !file.ends_with(".md"); });
  return all + Words{in_source("README.md"), in_source("runtime/js/README.md"),
                     in_source("compiler/js/README.md")};
}

// Whether the page has a heading with that address, as GitHub makes them.
bool has_anchor(const std::string& page, std::string_view anchor) {
  const std::string text = folded(read(page));
  return std::ranges::any_of(split(text, "\n"), [&](std::string_view line) {
    if (!line.starts_with('#')) return false;
    std::string address(line.substr(line.find(' ') + 1));
    std::ranges::replace(address, ' ', '-');
    std::erase_if(address,
                  [](unsigned char c) { return !std::isalnum(c) && c != '-' && c != '_'; });
    return address == anchor;
  });
}

}  // namespace

TEST_CASE("the manual's links lead to files and headings") {
  int links = 0;
  for (const std::string& page : pages()) {
    const std::string text = read(page);
    const std::vector<std::string_view> parts = split(text, "](");
    for (const std::string_view part : std::span(parts).subspan(1)) {
      const std::vector<std::string_view> link = split(part.substr(0, part.find(')')), "#");
      // GitHub shows the README two levels below the repository's address.
      if (contains(link[0], "://") || link[0].ends_with("/releases/latest")) continue;
      const std::string file = link[0].empty() ? page : join_path(folder_of(page), link[0]);
      INFO(page << " links to " << part.substr(0, part.find(')')));
      CHECK((std::filesystem::exists(file) && (link.size() == 1 || has_anchor(file, link[1]))));
      ++links;
    }
  }
  CHECK(links > 200);
}

TEST_CASE("every package, download and tag has the command's version") {
  const std::string printed = output_of({"--version"});
  const std::string_view version = split(trimmed(printed), " ").at(1);
  const std::regex mention(
      R"re((?:[Rr]ulepack(?:-compiler|-workbench)?(?:[-_.]|@v| --version )|GIT_TAG v|<Version>|\n  "version": ")(\d+\.\d+\.\d+))re");
  Words files = pages();
  for (const char* package :
       {"compiler/js/package.json", "runtime/js/package.json", "runtime/js/package-lock.json",
        "tools/vscode/package.json", "runtime/csharp/Rulepack/Rulepack.csproj"})
    files.push_back(in_source(package));
  int mentions = 0;
  for (const std::string& file : files) {
    const std::string text = read(file);
    for (std::sregex_iterator at(text.begin(), text.end(), mention), end; at != end;
         ++at, ++mentions) {
      INFO(file << " has " << at->str());
      CHECK(at->str(1) == version);
    }
  }
  CHECK(mentions > 20);
}

TEST_CASE("the manual's examples print what it says") {
  int commands = 0;
  for (const std::string& page : pages()) {
    INFO(page);
    const Scratch scratch;
    const std::string text = read(page);
    const std::vector<std::string_view> parts = split(text, "\n```");
    for (std::size_t i = 1; i < parts.size(); i += 2) {
      const std::string_view fence = parts[i].substr(0, parts[i].find('\n'));
      const std::string_view block = parts[i].substr(fence.size() + 1);
      if (contains(fence, "title="))
        write(std::string(split(fence, "\"")[1]), formatted("{}\n", block));
      if (fence == "console") commands += run_console(block);
    }
  }
  CHECK(commands >= 25);
}

}  // namespace rulepack::testing
