#include "compiler/base/decimal.h"
#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"
#include "compiler/pack/built_in.h"
#include "compiler/pack/exact.h"
#include "compiler/pack/unpacked.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {

using namespace compiler;

TEST_CASE("numbers are written as ECMAScript writes them") {
  CHECK(number_text(45) == "45");
  CHECK(number_text(-0.1) == "-0.1");
  CHECK(number_text(0.000001) == "0.000001");
  CHECK(number_text(1.5e-7) == "1.5e-7");
  CHECK(number_text(largest_number) == "9007199254740991");
}

TEST_CASE("text is escaped as RFC 8785 has it, wherever the escape falls") {
  for (std::size_t lead = 0; lead < 20; ++lead) {
    const std::string padding(lead, 'x');
    std::string json;
    append_json_text(json, formatted("{0}\"\\\n\x01/é\x7f{0}", padding));
    CHECK(json == formatted("\"{0}\\\"\\\\\\n\\u0001/é\x7f{0}\"", padding));
  }
}

TEST_CASE("the gameplay hash is that of the document without its cosmetic fields") {
  const Scratch scratch;
  write("g.fbs", R"(include "attributes.fbs";
    table Part { a: string (cosmetic); b: string; c: Part (cosmetic); d: Part; e: string (cosmetic); }
    root_type Part;)");
  Dice dice(7);
  const std::function<Json(int)> part = [&](int depth) {
    Json made = Json::object();
    for (const std::string field : {"a", "b", "c", "d", "e"}) {
      const bool is_part = field == "c" || field == "d";
      if (dice.below(2) == 0 && (!is_part || depth < 3))
        made[field] = is_part ? part(depth + 1) : Json("x");
    }
    return made;
  };
  for (int round = 0; round < 40; ++round) {
    const Unpacked pack(build({"--game", "g.fbs", "--baseline", write("b.json", part(0).dump())}),
                        "");
    CHECK(pack.pack().gameplay_hash() ==
          Hash::of(document_of("g", pack.rules(), {.gameplay_only = true})));
  }
}

TEST_CASE("keys sort by UTF-16 units") {
  CHECK(canonical_less("😀", "\uFB33"));
  CHECK(canonical_less("a", "ab"));
  CHECK_FALSE(canonical_less("a", "a"));
}

TEST_CASE("decimals round halves away from zero, where binary would miss") {
  const auto product = [](const char* a, const char* b) {
    return (Decimal::parse(a).value() * Decimal::parse(b).value()).rounded().to_double();
  };
  CHECK(product("45", "0.7") == 32);
  CHECK(product("-45", "0.7") == -32);
  CHECK(product("4", "1.1") == 4);
  CHECK(Decimal::parse("1e2").value().is_integer());
  CHECK_FALSE(Decimal::parse("1_000"));
}

TEST_CASE("a whole decimal becomes the double that strtod would give") {
  for (const char* text : {"0", "-12", "1.5e3", "9007199254740993", "-9007199254740995",
                           "18446744073709551615", "18446744073709551616", "1e20"}) {
    CAPTURE(text);
    CHECK(Decimal::parse(text).value().to_double() == std::strtod(text, nullptr));
  }
}

TEST_CASE("a patch is the least that leads from one ruleset to the other") {
  const Ruleset baseline = built_in_baseline("tessera4x", 1);
  const std::string patch =
      R"({"rules":{"startEra":"modern","units":{"scout":{"cost":9,"name":"Spy"},"tank":null}}})";
  Arena arena;
  const Value patched = patch_document(baseline.rules, patch, arena, {});
  CHECK(merge_patch(baseline.rules, patched) == patch);
  CHECK(patched["techs"].shares(baseline.rules["techs"]));
  CHECK(patch_document(patched, merge_patch(patched, baseline.rules), arena, {}) == baseline.rules);
  CHECK(std::ranges::count_if(diff(baseline.rules, patched), &Change::cosmetic) == 1);
  CHECK_THROWS_AS(
      patch_document(baseline.rules, R"({"rules":{"units":{"scout":{"cost":70000}}}})", arena, {}),
      Failure);
}

TEST_CASE("an arena with a limit refuses to grow past it") {
  const Type text(Kind::text);
  Arena arena;
  arena.limit_to(100'000);
  const Value first = arena.text(text, std::string(60'000, 'x'));
  CHECK_THROWS_AS(arena.text(text, first.text()), std::bad_alloc);
  CHECK(first.text() == std::string(60'000, 'x'));
}

TEST_CASE("a collection holds what a map would, and an edit leaves the rest shared") {
  const Type number(Kind::integer);
  const Type row(Kind::table);
  Type collection(Kind::collection);
  collection.row = &row;
  Dice dice(1);
  Arena arena;
  Value value = arena.blank(collection);
  std::map<std::string, double> model;
  for (int round = 0; round < 60; ++round) {
    std::map<std::string, Value> changes;
    // The collection grows to three levels, and then shrinks again.
    for (std::size_t left = round % 2 == 0 ? 500 : 1; left > 0; --left) {
      changes[std::to_string(dice.below(3000))] =
          round > 30 || dice.one_in(4) ? Value() : Value::of_number(number, round);
    }
    std::vector<Entry> sorted;
    for (const auto& [id, change] : changes) {
      sorted.push_back({id, change});
      change ? void(model[id] = round) : void(model.erase(id));
    }
    const Value before =
        std::exchange(value, arena.collection(collection, sorted, {}, value.entries()));
    REQUIRE(std::ranges::equal(value.entries(), model, [&](const Entry& entry, const auto& wanted) {
      return entry.id == wanted.first && value.find(entry.id).number() == wanted.second;
    }));
    const auto is_copied = [&](const Entry& entry) {
      return before.entries().find(entry.id) != &entry;
    };
    if (changes.size() == 1) CHECK(std::ranges::count_if(value.entries(), is_copied) <= 9);
    const auto differs = [&](const Entry& change) {
      return before.find(change.id) != change.value;
    };
    CHECK(std::ssize(diff(before, value)) == std::ranges::count_if(sorted, differs));
  }
}

}  // namespace rulepack::testing
