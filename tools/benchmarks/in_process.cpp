// The measurements inside one process. run.js makes the files, in the working folder.
//
//   rulepack-benchmarks [BENCHMARK OPTION...] [UNIQUES UNCIV_BASELINE [UNCIV_MOD...]]
#include <benchmark/benchmark.h>
#include <rulepack/compiler.h>
#include <simdjson.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "compiler/host/disk.h"
#include "compiler/workspace/session.h"
#include "tessera4x_generated.h"

namespace {

std::size_t allocations = 0;

void checked_load(benchmark::State& state, const std::string& name, bool maps) {
  const std::string path = name + ".rulepack";
  while (state.KeepRunning()) {
    const auto pack = maps ? rulepack::Pack::open(path) : rulepack::Pack::read(path);
    if (!pack || !pack->rules<tessera4x::Ruleset>())
      return state.SkipWithError("the pack does not load");
  }
}

void unchecked_lookup(benchmark::State& state, const std::string& name) {
  const std::string path = name + ".rulepack";
  std::size_t by_lookups = 0;
  while (state.KeepRunning()) {
    const auto pack = rulepack::Pack::open_unchecked(path);
    if (!pack) return state.SkipWithError("the pack does not open");
    const std::size_t before = allocations;
    const auto* unit =
        pack->unchecked_rules<tessera4x::Ruleset>()->units()->LookupByKey("spearman");
    if (!unit || !unit->strength().has_value()) return state.SkipWithError("the lookup fails");
    by_lookups += allocations - before;
  }
  state.counters["allocations"] = static_cast<double>(by_lookups);
}

void nlohmann_parse(benchmark::State& state, const std::string& name) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize(nlohmann::json::parse(std::ifstream(name + ".json")));
}

// A game loads its rules once, so each load has a parser of its own.
void simdjson_parse(benchmark::State& state, const std::string& name) {
  while (state.KeepRunning()) {
    simdjson::dom::parser parser;
    if (parser.load(name + ".json").error() != simdjson::SUCCESS)
      return state.SkipWithError("the dump does not parse");
  }
}

void unciv_build(benchmark::State& state, const rulepack::compiler::BuildOptions& options) {
  while (state.KeepRunning()) {
    if (!rulepack::compiler::build(options).pack)
      return state.SkipWithError("the ruleset does not build");
  }
}

// What the language server and the workbench do at each keystroke.
void check_draft(benchmark::State& state, bool is_warm) {
  using namespace rulepack::compiler;
  Session session(&disk());
  int price = 0;
  const auto type_and_check = [&] {
    session.write("mod.yaml", "name: M\nitems: {item7: {price: " + std::to_string(++price) + "}}");
    Report report;
    return session.workspace().stack({{"mod.yaml"}, "shop.fbs", "shop100000.json"}, report) &&
           report.empty();
  };
  if (is_warm) type_and_check();
  while (state.KeepRunning()) {
    if (!type_and_check()) return state.SkipWithError("the mod does not check");
    if (!is_warm) session.workspace().forget("shop100000.json");
  }
}

}  // namespace

// Never inlined, or GCC takes the free below for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  benchmark::RegisterBenchmark("load/x1", checked_load, "x1", false);
  benchmark::RegisterBenchmark("load/x100", checked_load, "x100", true);
  benchmark::RegisterBenchmark("nlohmann/x1", nlohmann_parse, "x1");
  for (const std::string name : {"x1", "x100"}) {
    benchmark::RegisterBenchmark(("simdjson/" + name).c_str(), simdjson_parse, name);
    benchmark::RegisterBenchmark(("lookup/" + name).c_str(), unchecked_lookup, name);
  }
  benchmark::RegisterBenchmark("check/first", check_draft, false);
  benchmark::RegisterBenchmark("check/again", check_draft, true);
  if (count > 2) {
    benchmark::RegisterBenchmark(
        "build/unciv", unciv_build,
        rulepack::compiler::BuildOptions{.mods = {arguments + 3, arguments + count},
                                         .baseline = arguments[2],
                                         .uniques = arguments[1]});
    benchmark::RegisterBenchmark("nlohmann/unciv", nlohmann_parse, "unciv");
  }
  benchmark::RunSpecifiedBenchmarks();
}
