#include "compiler/export/yaml.h"
#include "tests/support/random_game.h"

namespace rulepack::testing {
namespace {

class ModMaker {
 public:
  ModMaker(Json baseline, unsigned seed) : baseline_(std::move(baseline)), dice_(seed) {}

  // Changes that are within every bound.
  Json changes() { return some_of(baseline_, 0); }

  Json shuffled(const Json& json) {
    if (!json.is_object()) return json;
    Words keys;
    for (const auto& member : json.items()) keys.push_back(member.key());
    for (std::size_t left = keys.size(); left > 1; --left)
      std::swap(keys[left - 1], keys[below(left)]);
    Json result = Json::object();
    for (const std::string& key : keys) result[key] = shuffled(json[key]);
    return result;
  }

 private:
  std::size_t below(std::size_t limit) { return dice_.below(limit); }

  std::string text() {
    static const Words pieces{"No", "1e3", "é", "王", "🐎",    ": ",   " #",  "\"", "'",
                              "\\", "- ",  "{", ",",  "null", "+= 1", "<b>", "~"};
    std::string made;
    for (std::size_t left = 1 + below(4); left > 0; --left) made += pieces[below(pieces.size())];
    return (made.starts_with(' ') ? "x" : "") + made + (made.ends_with(' ') ? "x" : "");
  }

  Json some_of(const Json& old, int depth) {
    if (old.is_boolean()) return below(2) == 0;
    if (old.is_number()) return 1 + below(4);
    if (old.is_string()) return text();
    if (old.is_array()) return Json::array({text() + "1", text() + "2"});
    Json part = Json::object();
    for (const auto& member : old.items()) {
      if (below(depth == 1 ? 8 : 2) == 0) part[member.key()] = some_of(member.value(), depth + 1);
    }
    return part;
  }

  Json baseline_;
  Dice dice_;
};

// In the sorted kind of JSON, which compares without regard to order.
nlohmann::json without_blurbs(const Json& rules) {
  nlohmann::json plain = rules;
  for (auto& section : plain) {
    for (auto& entry : section) {
      if (entry.is_object()) entry.erase("blurb");
    }
  }
  return plain;
}

Json dumped() {
  return Json::parse(output_of({"dump", "out.rulepack"}))["rules"];
}

// All that a check says, less the places, which a pack does not have.
Json verdict_of(const Words& words) {
  Json result = Json::parse(run(Words{"check", "--format", "json"} + words).out);
  Words findings;
  for (const Json& each : result["diagnostics"])
    findings.push_back(each["code"].dump() + each["path"].dump() + each["message"].dump());
  std::ranges::sort(findings);
  result["diagnostics"] = findings;
  return result;
}

}  // namespace

TEST_CASE("a baseline and its pack give the same results") {
  const Scratch scratch;
  for (unsigned seed = 0; seed < 60; ++seed) {
    INFO("seed " << seed);
    RandomGame random(seed);
    const Words game = random.write_files();
    build(game, "base.rulepack");
    Words mods = random.write_mods(3);
    // Out of order, the mods have faults as well.
    if (seed % 2 == 1) std::ranges::reverse(mods);
    const Json wanted = verdict_of(game + mods);
    CHECK((seed % 2 == 1 || wanted.contains("ruleset")));
    CHECK(verdict_of(Words{"--baseline", "base.rulepack"} + mods) == wanted);
  }
}

TEST_CASE("whatever builds also verifies, reproduces from its stamp, and converts") {
  const Scratch scratch;
  for (unsigned seed = 100; seed < 160; ++seed) {
    INFO("seed " << seed);
    RandomGame random(seed);
    const Words game = random.write_files();
    const Words mods = random.write_mods(1 + static_cast<int>(seed % 3));
    const Pack pack = build(game + mods, "stack.rulepack");
    output_of({"verify", "stack.rulepack"});
    CHECK(Pack::open("stack.rulepack"));
    output_of(Words{"reproduce", pack.portable_stamp(), "-o", "again.rulepack"} + game);
    CHECK(output_of({"dump", "again.rulepack"}) == output_of({"dump", "stack.rulepack"}));
    for (const Words& source : {game + mods, Words{"stack.rulepack"}}) {
      for (const std::string file : {"one.json", "one.yaml"}) {
        output_of(Words{"convert", "-o", file} + source);
        CHECK(build(game + Words{file}).ruleset_hash() == pack.ruleset_hash());
      }
    }
  }
}

// The JavaScript reader's tests run this, and open what it writes.
TEST_CASE("random packs are written for other readers", "[.random-packs]") {
  const char* folder = std::getenv("RULEPACK_RANDOM_PACKS");
  REQUIRE(folder != nullptr);
  const Scratch scratch;
  for (unsigned seed = 200; seed < 260; ++seed) {
    RandomGame random(seed);
    const Words game = random.write_files();
    const std::string name = std::string(folder) + '/' + std::to_string(seed);
    build(game, name + ".baseline");
    build(game + random.write_mods(2), name + ".rulepack");
  }
}

TEST_CASE("an Unciv baseline and its pack give the same results") {
  const Scratch scratch;
  std::filesystem::copy("data/unciv/Islets/", "base", std::filesystem::copy_options::recursive);
  write("base/jsons/TileImprovements.json",
        "[{name: Terrace, terrainsCanBeFoundOn: [Nope, Meadow]}]");
  write("base/jsons/Buildings.json", "[{name: Hut, cost: 9, greatPersonPoints: {Clubman: 1}}]");
  build({"--baseline", "base"}, "base.rulepack");
  write("gone/jsons/ModOptions.json", "{unitsToRemove: [Clubman]}");
  for (const std::string mod : {"data/unciv/mods/Mangroves", "gone"})
    CHECK(verdict_of({"--baseline", "base.rulepack", mod}) ==
          verdict_of({"--baseline", "base", mod}));
  CHECK(verdict_of({"--baseline", "base", "gone"}).dump().find("Hut.greatPersonPoints") !=
        std::string::npos);
}

TEST_CASE("any valid mod gives its merge, with one hash in every form") {
  const Scratch scratch;
  build({});
  const Json baseline = dumped();
  for (unsigned seed = 0; seed < 40; ++seed) {
    ModMaker maker(baseline, seed);
    Json mod = maker.changes();
    Json merged = baseline;
    merged.merge_patch(mod);
    mod.update({{"format", "tessera4x-mod/1"}, {"name", "Random"}});
    INFO("seed " << seed << ": " << mod.dump());

    const Pack pack = build({write("mod.json", mod.dump())});
    CHECK(without_blurbs(dumped()) == without_blurbs(merged));
    CHECK(run({"verify", "out.rulepack"}).status == 0);
    CHECK(build({write("mod.json", maker.shuffled(mod).dump(3, ' ', true))}).bytes() ==
          pack.bytes());
    CHECK(build({write("mod.yaml", compiler::yaml_text(maker.shuffled(mod)))}).bytes() ==
          pack.bytes());
    output_of({"reproduce", pack.portable_stamp(), "-o", "again.rulepack"});
    CHECK(output_of({"dump", "again.rulepack"}) == output_of({"dump", "out.rulepack"}));
  }
}

}  // namespace rulepack::testing
