// The table of directives is the only place that knows them.
#include "compiler/language/directives.h"

#include <regex>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/export/json.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("no code but the table spells the name of a directive") {
  std::string names;
  for (const Directive* directive : directives_in(~0U)) {
    if (is_reserved(directive->name))
      names.append(names.empty() ? "" : "|").append(directive->name.substr(1));
  }
  const std::regex spelling("\\$(" + names + ")\\b");
  Words found;
  for (const std::string& file :
       files_in(in_source("compiler")) + files_in(in_source("tools/rulepack"))) {
    if (!file.ends_with(".cpp") && !file.ends_with(".h") && !file.ends_with(".def")) continue;
    const std::string text = read(file);
    for (const std::string_view line : split(text, "\n")) {
      const std::string code(line.substr(0, line.find("// ")));
      if (contains(code, "$") && std::regex_search(code, spelling)) found.push_back(file);
    }
  }
  found.erase(std::unique(found.begin(), found.end()), found.end());
  CHECK(found == Words{in_source("compiler/language/directives.def")});
}

TEST_CASE(
    "every directive of a header is in the manual and the JSON Schema, and survives convert") {
  // A directive that is new must get a value here, or a reason why a converted mod goes without it.
  const Json kept = {{"format", "dungeon-mod/1"},
                     {"name", "N"},
                     {"author", "A"},
                     {"description", "D"},
                     {"$id", "n"},
                     {"$version", "1.2"},
                     {"$after", {"x"}},
                     {"$before", {"z"}},
                     {"$requires", {"dungeon"}},
                     {"$conflicts", {"y"}},
                     {"$allow", {"conflict"}}};
  const Words spent{"$include", "$files", "$mode", "$schema"};
  const Scratch scratch;
  const auto converted = nlohmann::json::parse(
      output_of(Words{"convert", write("m.json", kept.dump()), "--to", "json"} + dungeon_game));
  CHECK(converted == nlohmann::json::parse(kept.dump()));
  const Json schema = Json::parse(output_of(Words{"schema"} + dungeon_game));
  const std::string manual =
      read(in_source("docs/mod-format.md")) + read(in_source("docs/stacks.md"));
  for (const Directive* directive : directives_in(scope::main_file)) {
    const std::string name(directive->name);
    INFO(name);
    CHECK(contains(manual, name));
    if (directive == &directives::base) {  // The tests of Unciv convert one.
      CHECK(!schema["properties"].contains(name));
      continue;
    }
    CHECK(kept.contains(name) != (std::ranges::count(spent, name) > 0));
    CHECK(schema["properties"].contains(name));
  }
}

}  // namespace rulepack::testing
