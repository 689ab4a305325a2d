// The core as a front sees it: from memory, with kept baselines, ranges and fixes.
#include "compiler/workspace/workspace.h"

#include "compiler/base/memory_files.h"
#include "compiler/model/canonical.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/results_json.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

FilesInMemory dungeon_files() {
  return {{"game/dungeon.fbs", read(in_source("data/dungeon/dungeon.fbs"))},
          {"game/base.yaml", "{game: dungeon, rules: {creatures: {newt: {name: Newt}}}}"}};
}

std::vector<Diagnostic> diagnostics_of(const std::string& name, const std::string& text) {
  return compiler::build({.mods = {name}, .files = {{name, text}}}).diagnostics;
}

// The text with the first diagnostic's fix applied. Each fix here is on one line of ASCII.
std::string with_fix(const std::string& name, std::string text) {
  const TextEdit edit = diagnostics_of(name, text).at(0).fix.at(0);
  std::size_t start = 0;
  for (int line = 1; line < edit.line; ++line) start = text.find('\n', start) + 1;
  text.replace(start + static_cast<std::size_t>(edit.column - 1),
               static_cast<std::size_t>(edit.end_column - edit.column), edit.text);
  CHECK(diagnostics_of(name, text).empty());
  return text;
}

}  // namespace

TEST_CASE("a workspace needs no disk, and reads a baseline once") {
  FilesInMemory files = dungeon_files();
  files["mods/tough/mod.yaml"] = "name: Tough\ncreatures: {Newt: {health: 9}}";
  const MemoryFiles memory(files);
  Workspace workspace(memory);
  const Options options{{"./mods/tough/"}, "game/dungeon.fbs", "game/base.yaml"};
  Report report;
  const Stack first = workspace.stack(options, report).value();
  CHECK(value_in(first.pack(), "creatures.newt.health") == "9");
  CHECK(workspace.stack(options, report).value().baseline == first.baseline);
  CHECK(workspace.files().paths() ==
        Words{"./mods/tough/mod.yaml", "game/base.yaml", "game/dungeon.fbs"});
  CHECK_FALSE(perform(*find_operation("build"), workspace, {{"absent.yaml"}}, report));
  CHECK(report.sorted().at(0).code == "cannot-read");
}

TEST_CASE("a warm workspace finds just what a new one finds") {
  FilesInMemory files{{"g.fbs", R"fbs(include "attributes.fbs";
        table Tool { id: string (key); name: string; made_of: string (ref: "ores"); }
        table Ore { id: string (key); hardness: int = 5; under: string (ref: "ores", acyclic); }
        table Mine (check: "ore.hardness < 9") { id: string (key); ore: string (ref: "ores"); }
        table G { tools: [Tool] (mods: "extend"); ores: [Ore] (mods: "extend"); mines: [Mine]; }
        root_type G;)fbs"},
                      {"base.yaml",
                       "{tools: {axe: {name: Hatchet, made_of: tin}}, ores: {tin: {}, iron: {}, "
                       "gold: {under: iron}}, "
                       "mines: {deep: {ore: gold}}}"}};
  // Most of these break an entry that they leave alone.
  const std::vector<std::pair<std::string, std::string>> mods{
      {"tools: {saw: {name: Hatchet}, pick: {made_of: tin}}", ""},
      {"ores: {tin: null}", "unknown-reference"},
      {"ores: {gold: {hardness: 9}}", "failed-check"},
      {"ores: {iron: {under: gold}}", "reference-loop"},
      {"ores: {coal: {}}, tools: {pick: {made_of: coal}}", ""},
      {"tools: {pick: {made_of: coal}}", "unknown-reference"},
      {"tools: {Hatchet: {$mode: edit, made_of: iron}}", ""}};
  for (std::size_t i = 0; i < mods.size(); ++i)
    files[formatted("{}.yaml", i)] = formatted("{{name: M, {}}}", mods[i].first);
  const MemoryFiles memory(files);
  Workspace workspace(memory);
  for (std::size_t i = 0; i < 3 * mods.size(); ++i) {
    const auto& [text, code] = mods[i % mods.size()];
    INFO(text);
    const Options options{{formatted("{}.yaml", i % mods.size())}, "g.fbs", "base.yaml"};
    Report warm;
    Report cold;
    const Stack kept = workspace.stack(options, warm).value();
    const Stack fresh = Workspace(memory).stack(options, cold).value();
    CHECK(json_of(kept.rules()) == json_of(fresh.rules()));
    CHECK(with_diagnostics(Json::object(), warm.sorted()) ==
          with_diagnostics(Json::object(), cold.sorted()));
    CHECK((warm.empty() ? "" : warm.sorted().front().code) == code);
  }
}

TEST_CASE("the library builds on a loaded baseline, strictly or not") {
  const auto loaded = load_baseline({"game/dungeon.fbs", "game/base.yaml", dungeon_files()}).loaded;
  REQUIRE(loaded);
  BuildOptions options{
      .mods = {"a.yaml", "b.yaml"},
      .files = {{"a.yaml", "{name: A, floors: 2}"}, {"b.yaml", "{name: B, floors: 3}"}},
      .loaded = loaded};
  CHECK(value_in(compiler::build(options).pack.value(), "floors") == "3");
  options.strict = true;
  CHECK_FALSE(compiler::build(options).pack);
  options.allow = {"conflict"};
  CHECK(compiler::build(options).pack);
  options.allow = {"conflcit"};
  CHECK(compiler::build(options).diagnostics.at(0).code == "usage");
}

TEST_CASE("a fix removes its fault, and keeps quotes and comments") {
  CHECK(with_fix("m.yaml", "name: x # c\nunits:\n  'settler, workr': {cost: 9}") ==
        "name: x # c\nunits:\n  'settler, worker': {cost: 9}");
  CHECK(with_fix("m.yaml", "name: x\nstartEra: modren # c") == "name: x\nstartEra: modern # c");
  const std::string head = R"({"format": "tessera4x-mod/1", "name": "x", )";
  CHECK(with_fix("m.json", head + R"("units": {"Scout": {}}})") ==
        head + R"("units": {"scout": {}}})");
  CHECK(with_fix("m.json", head + R"("victories": {"concord": "false"}})") ==
        head + R"("victories": {"concord": false}})");
}

TEST_CASE("a range covers a whole value, however many lines it takes") {
  const Location list = diagnostics_of("m.yaml", "name: x\nstartEra: [a,\n  b]\n").at(0).location;
  CHECK(std::vector{list.line, list.column, list.end_line, list.end_column} ==
        std::vector{2, 11, 3, 5});
  const Location text = diagnostics_of("m.yaml", "name: x\nstartEra: so\n  late\n").at(0).location;
  CHECK(std::vector{text.line, text.column, text.end_line, text.end_column} ==
        std::vector{2, 11, 3, 7});
}

TEST_CASE("what stands before a syntax error is still checked and applied") {
  const FilesInMemory files{
      {"m.yaml", "name: x\nunits:\n  Spearman:\n    csot: 9\n    Moves: 3\n  scout: {cost: [\n"}};
  const MemoryFiles memory(files);
  Report report;
  const ModInput mod = open_mod(memory, "m.yaml", {}, report);
  const Stack stack = compile(load_baseline({}).loaded, {&mod, 1}, report);
  const std::vector<Diagnostic> found = report.sorted();
  REQUIRE(found.size() == 2);
  CHECK(found[0].code + ' ' + found[1].code == "unknown-field syntax");
  CHECK(json_of(value_at(stack.rules(), Path{"units", "spearman", "moves"})) == "3");
}

TEST_CASE("a misspelt field in a game's code is an error, not a rule switched off") {
  struct MisspeltRules final : GameRules {
    void check(const Validation& validation, Report& report) const override {
      if (validation.rules["units"]["scout"]["csot"].number() < 1)
        report.add(codes::no_effect, "", "scouts are free");
    }
  };
  const MisspeltRules rules;
  const Game game{.rules = &rules};
  const FilesInMemory none;
  const MemoryFiles files(none);
  Report report;
  Workspace workspace(files);
  const Options options{.loaded =
                            std::make_shared<Baseline>(game, load_baseline({}).loaded->unfinished)};
  CHECK_FALSE(perform(*find_operation("check"), workspace, options, report));
  REQUIRE(report.sorted().size() == 1);
  CHECK(report.first_error().code == "internal-error");
  CHECK(contains(report.first_error().message, "csot"));
}

}  // namespace rulepack::testing
