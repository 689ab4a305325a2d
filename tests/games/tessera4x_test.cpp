#include "compiler/games/tessera4x/claims.h"
#include "compiler/model/lookup.h"
#include "compiler/pack/built_in.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/validate/evaluation.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

// The Granary's blurb, written by one mod, after another.
std::string followed(const std::string& blurb, const std::string& changes) {
  const Scratch scratch;
  const Pack pack = build(
      {write("a.yaml", formatted("name: A\nbuildings: {{granary: {{blurb: \"{}\"}}}}", blurb)),
       write("b.yaml", "name: B\n" + changes)});
  const std::string json = value_in(pack, "buildings.granary.blurb");
  return json.substr(1, json.size() - 2);
}

}  // namespace

TEST_CASE("a number follows only if it was the field's value") {
  CHECK(followed("+2 food, +2 gold, +22 food, +2 foods",
                 "buildings: {granary: {food: 5, gold: 1}}") ==
        "+5 food, +2 gold, +22 food, +2 foods");
}

TEST_CASE("names follow as whole words, longest first and all at once") {
  CHECK(followed("Great Library, Library, Bankers, library",
                 "buildings: {library: {name: Bank}, bank: {name: Library}}") ==
        "Great Library, Bank, Bankers, library");
  CHECK(followed("Bank and Library", "buildings: {library: {name: Bank}, bank: {name: Library}}") ==
        "Library and Bank");
}

TEST_CASE("the grammar around a name is kept right") {
  CHECK(followed("A Scout, a Scout, Scouts", "units: {scout: {name: Emissary}}") ==
        "An Emissary, an Emissary, Emissaries");
  CHECK(followed("an Archer", "units: {archer: {name: Unicorn}}") == "a Unicorn");
  CHECK(followed("Spearmen, a Spearman's", "units: {spearman: {name: Hoplite}}") ==
        "Hoplites, a Hoplite's");
  CHECK(followed("Knights' pay", "units: {knight: {name: Guardsman}}") == "Guardsmen's pay");
  CHECK(followed("the Concord, a Temple",
                 "wonders: {concord: {name: The Pact}}\nbuildings: {temple: {name: The Oracle}}") ==
        "the Pact, an Oracle");
}

TEST_CASE("every listed claim is true of the baseline") {
  const Ruleset baseline = built_in_baseline("tessera4x", built_in_releases("tessera4x"));
  const Value& rules = baseline.rules;
  for (const tessera4x::Claim& claim : tessera4x::all_claims()) {
    INFO(claim.id << ": " << claim.says);
    const Value& section = rules[claim.subject_section];
    const Value& subject = section[claim.subject];
    const Expression condition =
        parse_condition(claim.condition, {subject.type(), rules.type(), nullptr, true});
    const auto holds = [&](std::string_view other) {
      return other == claim.subject ||
             evaluate(condition, {rules, subject, claim.subject, section[other]}).result ==
                 Evaluation::Result::holds;
    };
    CHECK(rules[claim.section][claim.id]["blurb"]);
    // A claim about a whole section is only tested against the entries of which it was true.
    CHECK((claim.others == "*" ? std::ranges::count_if(section.entries(), holds, &Entry::id) > 1
                               : std::ranges::all_of(split(claim.others, " "), holds)));
  }
}

TEST_CASE("the brief reads the same as published and as pasted") {
  const Scratch scratch;
  std::string text = read(in_source("tests/games/tessera4x-brief.txt"));
  const Pack pack = build({"--strict", "--baseline", write("lines.txt", text)});
  CHECK(value_in(pack, "units.slinger.blurb") ==
        R"("Throws stones — and calls them “greetings” too.")");
  CHECK(value_in(pack, "features.bog.yields.food") == "-1");
  CHECK(value_in(pack, "civs.rome.leader") == R"("Marcus Aurelius")");
  std::ranges::replace(text, '\n', ' ');
  CHECK(build({"--baseline", write("pasted.txt", text)}).ruleset_hash() == pack.ruleset_hash());
  CHECK(run({"check", "--baseline", write("cut.txt", text.substr(0, text.find("bog")))}).status ==
        1);
}

}  // namespace rulepack::testing
