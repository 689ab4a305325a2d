// tests/frozen/N holds what format version N wrote. Those files never change, and must always open.
#include <rulepack/compiler.h>

#include "arena_generated.h"
#include "compiler/games/registry.h"
#include "compiler/model/hashes.h"
#include "compiler/pack/built_in.h"
#include "compiler/pack/unpacked.h"
#include "dungeon_generated.h"
#include "resources_generated.h"
#include "tessera4x_generated.h"
#include "tests/support/support.h"
#include "unciv_generated.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

const std::string frozen = in_source("tests/frozen/1/");

// Names, types, defaults, enum values and `cosmetic` stay. New fields go last, and have no default.
void check_grown(const Type& old, const Type& now) {
  INFO(old.name);
  REQUIRE((old.kind == now.kind && old.storage == now.storage && old.key.name == now.key.name &&
           old.fields.size() <= now.fields.size()));
  for (const auto& each : old.enumerators)
    CHECK((now.enumerator(each.number) && now.enumerator(each.number)->name == each.name));
  if (old.element) check_grown(*old.element, *now.element);
  for (const Field& field : now.fields) {
    INFO(field.name);
    if (field.index >= old.fields.size()) {
      CHECK((!field.default_value && !field.required));
      continue;
    }
    const Field& was = old.fields[field.index];
    CHECK((was.name == field.name && was.slot == field.slot && was.cosmetic == field.cosmetic &&
           was.default_value == field.default_value));
    check_grown(*was.type, *field.type);
  }
}

template <typename Ruleset>
void check_frozen(const std::string& game) {
  INFO(game);
  const Scratch scratch;
  const std::string save = read(frozen + game + ".stamp");
  const auto pack = Pack::open(frozen + game + ".rulepack");
  REQUIRE(pack);
  CHECK(pack->portable_stamp() + '\n' == save);
  CHECK(pack->template rules<Ruleset>());
  CHECK(run({"verify", frozen + game + ".rulepack"}).status == 0);

  // The frozen store holds only baselines, so this applies the patch.
  const compiler::Outcome outcome = compiler::reproduce(save, {frozen + "store", "", ""});
  REQUIRE(outcome.pack);
  CHECK(outcome.pack->portable_stamp() + '\n' == save);
  CHECK(Store(frozen + "store").open(pack->baseline_hash()));
  if (compiler::find_built_in(game))
    check_grown(*compiler::Unpacked(*pack, "").ruleset().schema->root,
                *compiler::built_in_schema(game)->root);
}

}  // namespace

TEST_CASE("the frozen pack of format 2 opens in a game, and is built and reproduced alike") {
  const Scratch scratch;
  const std::string folder = in_source("tests/frozen/2/");
  const auto pack = Pack::open(folder + "arena.rulepack");
  REQUIRE(pack);
  CHECK(format_version_of(*pack) == 2);
  output_of({"verify", folder + "arena.rulepack"});
  const Words game{"--game", folder + "arena.fbs", "--baseline", folder + "baseline.yaml"};
  CHECK(build(game + Words{folder + "mod.yaml"}).ruleset_hash() == pack->ruleset_hash());
  output_of(Words{"reproduce", folder + "arena.stamp", "-o", "again.rulepack"} + game);

  const auto rules = pack->rules<::Arena>();
  REQUIRE(rules);
  CHECK(rules->fighters()->LookupByKey(9)->weapon_as_Melee()->reach() == 2.5F);
  CHECK(rules->fighters()->LookupByKey(10)->seed() == ~std::uint64_t{0});
  CHECK(rules->fighters()->LookupByKey(32)->grid()->corners()->Get(0)->x() == 1);
  const Fighter& fighter = *rules->fighters()->LookupByKey(9);
  CHECK(fighter.spare_type()->Get(1) == Weapon::NONE);
  CHECK(fighter.spare()->GetAs<Grid>(2)->cells()->Get(1) == -2);
  const Pack tagged = build(
      game +
      Words{write("m.yaml", "name: M\nfighters: {9: {spare_type: [Melee, 9], spare: [{}, {}]}}")});
  CHECK(value_in(tagged, "fighters.9.spare") == R"([{"Melee":{"reach":1.5}},{"Bare":{}}])");
  // The game has none of these, so a mod may not bring them in.
  for (const std::string fields : {"{sound: 5}", "{keys: [128]}", "{far: .inf}",
                                   "{seed: 18446744073709551616}", "{grid: {cells: [1]}}"})
    CHECK(
        run(Words{"check", write("m.yaml", "name: M\nfighters:\n  9: " + fields)} + game).status ==
        1);
}

TEST_CASE("frozen packs, stamps and stores open with their hashes") {
  check_frozen<tessera4x::Ruleset>("tessera4x");
  check_frozen<resources::Ruleset>("resources");
  check_frozen<unciv::Ruleset>("unciv");
  check_frozen<dungeon::Ruleset>("dungeon");
  CHECK(run({"store", "verify", "--store", frozen + "store"}).status == 0);
}

TEST_CASE("every released baseline keeps its hash") {
  const Words released{"d27b1ad2f178a494ec71075106ebad90"};
  const std::string game = "tessera4x";
  Words hashes;
  for (int release = 1; release <= compiler::built_in_releases(game); ++release) {
    const compiler::Ruleset baseline = compiler::built_in_baseline(game, release);
    hashes.push_back(hashes_of(game, baseline.rules).ruleset.hex());
    check_grown(*baseline.schema->root, *compiler::built_in_schema(game)->root);
  }
  CHECK(hashes == released);
  CHECK(compiler::reproduce(read(frozen + "tessera4x.stamp")).pack);
}

}  // namespace rulepack::testing
