// The rules of docs/architecture.md that a compiler cannot enforce.
#include <span>

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("no folder of the compiler includes one above it") {
  const Words layers{"base",
                     "model",
                     "plugin",
                     "language",
                     "syntax",
                     "schema",
                     "merge",
                     "validate",
                     "bind",
                     "content",
                     "infer",
                     "pack",
                     "export",
                     "games/resources",
                     "games/tessera4x",
                     "games/unciv",
                     "games",
                     "workspace",
                     "rewrite",
                     "lsp",
                     "workbench",
                     "api",
                     "host",
                     "c",
                     "js"};
  const auto layer_of = [&](std::string_view path) {
    const auto found = std::ranges::find(layers, folder_of(path));
    REQUIRE(found != layers.end());
    return found;
  };
  const std::string root = in_source("compiler/");
  int includes = 0;
  for (const std::string& file : files_in(root)) {
    if (!is_one_of(extension_of(file), {".cpp", ".h"}) || contains(file, "/include/") ||
        contains(file, "/node_modules/"))
      continue;
    const std::string text = read(file);
    const std::vector<std::string_view> parts = split(text, "#include \"compiler/");
    for (const std::string_view part : std::span(parts).subspan(1)) {
      const std::string_view included = part.substr(0, part.find('"'));
      INFO(file << " includes " << included);
      const auto own = layer_of(std::string_view(file).substr(root.size()));
      CHECK(layer_of(included) <= own);
      if (layer_of(included)->starts_with("games/"))
        CHECK((*own == "games" || layer_of(included) == own));
      ++includes;
    }
  }
  CHECK(includes > 100);
}

TEST_CASE("no code outside a game's folder names the game, or compares games by address") {
  for (const std::string& file : files_in(in_source("compiler"))) {
    if (!is_one_of(extension_of(file), {".cpp", ".h", ".def"}) ||
        contains(file, "/compiler/games/"))
      continue;
    const std::string text = folded(read(file));
    for (const std::string_view line : split(text, "\n")) {
      const std::string_view code = line.substr(0, line.find("// "));
      if (contains(code, "unciv") || contains(code, "tessera") || contains(code, "== &studio_game"))
        FAIL_CHECK(file << ": " << line);
    }
  }
  CHECK(contains(folded(read(in_source("compiler/games/registry.cpp"))), "unciv"));
}

TEST_CASE("the core calls nothing that opens a file or starts a thread") {
  const Ran ran = shell("nm -uC " RULEPACK_CORE_OBJECTS);
  REQUIRE(ran.status == 0);
  REQUIRE(contains(ran.out, "rulepack::Pack::adopt"));
  for (const char* symbol : {"U fopen", "U open", "U stat", "fstream", "filesystem::status",
                             "directory_iterator", "pthread_create", "std::thread", "Pack::open",
                             "Pack::read", "Store::open", "compiler::disk"}) {
    INFO(symbol);
    CHECK_FALSE(contains(ran.out, symbol));
  }
}

}  // namespace rulepack::testing
