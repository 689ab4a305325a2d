// The command and the npm package offer one table of operations, with one set of options.
#include "compiler/api/api.h"

#include "compiler/export/json.h"
#include "compiler/host/disk.h"
#include "compiler/workspace/operations.h"
#include "tests/support/support.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("every operation has a command, a method in the npm package and a row in the manual") {
  const std::string methods = read(in_source("compiler/js/src/compiler.ts"));
  const std::string manual = read(in_source("docs/commands.md"));
  for (const Operation& operation : all_operations()) {
    INFO(operation.name);
    CHECK(run({std::string(operation.name), "--help"}).status == 0);
    CHECK(contains(methods, formatted("#call(\"{}\"", operation.name)));
    CHECK(contains(manual, formatted("\n| `{} ", operation.name)));
  }
}

TEST_CASE("the command and the JSON interface give the same answers and the same refusals") {
  const Scratch scratch;
  write("m.yaml", "name: M\nunits: {scout: {cost: 30}}");
  Workspace workspace(disk());
  const auto compare = [&](const Words& words, const std::string& arguments) {
    Json reply = Json::parse(answer(workspace, words.front(), arguments).json);
    const Ran ran = run(words + Words{"--format", "json"});
    CHECK(reply["ok"] == (ran.status == 0));
    reply.erase("ok");
    CHECK(reply == Json::parse(ran.out));
  };
  compare({"info", "m.yaml"}, R"({"inputs": ["m.yaml"]})");
  compare({"diff", "m.yaml"}, R"({"inputs": ["m.yaml"]})");
  compare({"stamp", "m.yaml", "--portable"}, R"({"inputs": ["m.yaml"], "portable": true})");
  compare({"explain", "m.yaml", "units.scout.cost"},
          R"({"inputs": ["m.yaml", "units.scout.cost"]})");
  compare({"convert", "m.yaml", "--to", "xml"}, R"({"inputs": ["m.yaml"], "to": "xml"})");
  compare({"dump", "m.yaml", "-o", "a.yaml", "--gameplay"},
          R"({"inputs": ["m.yaml"], "to": "yaml", "gameplay": true})");
  compare({"check", "m.yaml", "--allow", "nonsense"},
          R"({"inputs": ["m.yaml"], "allow": ["nonsense"]})");
}

TEST_CASE("a diagnostic has the steps of its path, whatever characters an id holds") {
  const Scratch scratch;
  write("m.yaml", "name: M\ncreatures: {\"a\\tb\": {name: A, loot: [penny, dust]}}");
  const Json result =
      Json::parse(run(Words{"check", "m.yaml", "--format", "json"} + dungeon_game).out);
  CHECK(result["diagnostics"][0]["steps"] == Json{"creatures", "a\tb", "loot", 1});
}

}  // namespace rulepack::testing
