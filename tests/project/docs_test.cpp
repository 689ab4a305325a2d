// The manual runs. A block whose fence has title="NAME" is written to that file, and in a console
// block each "$" line must print the lines below it. There, "..." stands for any text. A
// command must succeed unless those lines show an error.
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

}  // namespace

TEST_CASE("the manual's examples print what it says") {
  int commands = 0;
  for (const std::string& page : files_in(in_source("docs")) + Words{in_source("README.md")}) {
    if (!page.ends_with(".md")) continue;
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
