#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "compiler/pack/unpacked.h"
#include "dungeon_generated.h"
#include "tessera4x_generated.h"
#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

const std::string river_kings = "data/tessera4x/mods/river-kings.yaml";

// A pack of the example game, with one piece of its schema swapped.
Pack with_schema_edit(const std::string& from, const std::string& to) {
  std::string schema = read("data/dungeon/dungeon.fbs");
  schema.replace(schema.find(from), from.size(), to);
  return build({"--game", write("edited.fbs", schema), "--baseline",
                write("base.yaml", "game: dungeon\nrules: {creatures: {a: {name: A}}}")});
}

// Memory between two stretches that may not be touched, each as long as an offset can reach. A read
// from either ends the tests with a signal, sanitizer or no.
class GuardedMemory {
 public:
  explicit GuardedMemory(std::size_t size) {
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    size_ = (size + page - 1) / page * page;
    mapping_ = mmap(nullptr, size_ + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(mapping_ != MAP_FAILED);
    REQUIRE(mprotect(start(), size_, PROT_READ | PROT_WRITE) == 0);
  }
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;
  ~GuardedMemory() { munmap(mapping_, size_ + 2 * guard); }

  char* start() const { return static_cast<char*>(mapping_) + guard; }
  char* end() const { return start() + size_; }

 private:
  static constexpr std::size_t guard = std::size_t{1} << (sizeof(void*) == 8 ? 32 : 26);

  std::size_t size_;
  void* mapping_;
};

// Reads all that a game could read from a pack of the example game, and gives it as one text.
std::string all_read_from(const Pack& pack) {
  std::string all = pack.portable_stamp();
  for (const ModTitle& mod : pack.mods())
    all.append(mod.name).append(mod.author).append(mod.description);
  for (const ModVersion& mod : pack.mod_versions()) all.append(mod.id).append(mod.version);
  const auto rules = pack.rules<dungeon::Ruleset>();
  if (!rules) return all;
  const auto text = [&](const flatbuffers::String* string) {
    if (string) all.append(string->c_str(), string->size());
  };
  const auto numbers = [&](auto... each) { ((all += std::to_string(each)), ...); };
  const auto each_of = [](const auto* list, const auto& take) {
    if (list) std::for_each(list->begin(), list->end(), take);
  };
  numbers(rules->floors());
  each_of(rules->creatures(), [&](const dungeon::Creature* creature) {
    text(creature->id());
    text(creature->name());
    numbers(creature->turn(), creature->health(), creature->reach().value_or(0),
            creature->essential());
    if (const auto* footprint = creature->footprint())
      numbers(footprint->width(), footprint->depth());
    each_of(creature->attacks(), [&](const dungeon::Attack* attack) {
      numbers(attack->damage(), static_cast<int>(attack->element()));
    });
    each_of(creature->loot(), text);
    if (const auto* summon = creature->power_as_Summon()) text(summon->creature());
  });
  each_of(rules->treasures(), [&](const dungeon::Treasure* treasure) {
    text(treasure->id());
    numbers(treasure->weight(), treasure->price());
  });
  return all;
}

}  // namespace

TEST_CASE("a pack opens every way, and its rules are read in place") {
  const Scratch scratch;
  const std::string misaligned = "x" + std::string(build({river_kings}).bytes());
  for (const auto& pack :
       {Pack::open("out.rulepack"), Pack::read("out.rulepack"),
        Pack::open_unchecked("out.rulepack"), Pack::view(&misaligned[1], misaligned.size() - 1)}) {
    REQUIRE(pack);
    const auto rules = pack->rules<tessera4x::Ruleset>();
    REQUIRE(rules);
    CHECK(rules->units()->LookupByKey("spearman")->strength().value() == 12);
    CHECK_FALSE(rules->units()->LookupByKey("worker")->strength().has_value());
    CHECK(pack->mods().at(0).name == "River Kings");
  }
  CHECK(Pack::open("absent.rulepack").error().code == ErrorCode::cannot_read);
  CHECK(Pack::open(river_kings).error().code == ErrorCode::not_a_pack);
}

TEST_CASE("structs, enums and empty lists are laid out as generated code expects") {
  const Scratch scratch;
  const Pack pack = build(dungeon_game);
  const auto rules = pack.rules<dungeon::Ruleset>();
  REQUIRE(rules);
  const dungeon::Creature& warden = *rules->creatures()->LookupByKey("warden");
  CHECK(warden.footprint()->depth() == 1.5F);
  CHECK(warden.attacks()->Get(1)->element() == dungeon::Element::fire);
  CHECK(rules->creatures()->LookupByKey("newt")->loot()->size() == 0);
}

TEST_CASE("rules are given only to their own schema, or one that extends it") {
  const Scratch scratch;
  CHECK(build({}).rules<dungeon::Ruleset>().error().code == ErrorCode::schema_mismatch);
  CHECK(with_schema_edit("price: uint;", "").rules<dungeon::Ruleset>());
  CHECK_FALSE(with_schema_edit("price: uint;", "price: uint; later: int = null;")
                  .rules<dungeon::Ruleset>());
  CHECK_FALSE(with_schema_edit("price: uint;", "price: float;").rules<dungeon::Ruleset>());
  // Its only creature has no name, which the game requires, and the game's schema has grown since.
  const std::string old_schema = R"(include "attributes.fbs"; table C { id: string (key); }
      table Ruleset (game: "dungeon") { floors: ubyte; creatures: [C]; } root_type Ruleset;)";
  CHECK(build({"--game", write("old.fbs", old_schema), "--baseline",
               write("old.yaml", "{game: dungeon, rules: {creatures: {a: {}}}}")})
            .rules<dungeon::Ruleset>()
            .error()
            .code == ErrorCode::schema_mismatch);
  CHECK(
      with_schema_edit("price: uint;", "price: [Attack] (deprecated);").rules<dungeon::Ruleset>());
  CHECK_FALSE(with_schema_edit("earth, fire", "fire, earth").rules<dungeon::Ruleset>());
}

TEST_CASE("every truncation and every changed byte is refused") {
  const Scratch scratch;
  const std::string good(build(dungeon_game).bytes());
  std::size_t accepted = 0;
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string changed = good;
    changed[at] ^= 1;
    if (Pack::adopt(good.substr(0, at)) || Pack::adopt(changed)) ++accepted;
  }
  CHECK(accepted == 0);
}

TEST_CASE("the runtime stays within a pack whose checksum is right, whatever byte is changed") {
  const Scratch scratch;
  const Pack sound =
      build(dungeon_game + Words{write("m.yaml",
                                       "{name: M, author: A, $version: 1.2, creatures: {warden: "
                                       "{power: {Summon: {creature: newt}}}}}")});
  const std::string_view good = sound.bytes();
  const GuardedMemory memory(good.size());
  // What can be read of the bytes in that place, or "" if they are refused.
  const auto read_at = [](char* place, std::string_view bytes) {
    const auto pack = Pack::view(std::memcpy(place, bytes.data(), bytes.size()), bytes.size());
    if (!pack) return std::string();
    REQUIRE(pack->bytes().data() == static_cast<void*>(place));  // A copy would have no guards.
    return all_read_from(*pack);
  };
  char* const last_place = memory.end() - good.size();
  REQUIRE(read_at(last_place, good).find("crown") != std::string::npos);
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string changed(good);
    changed[at] ^= '\x80';
    changed = resealed(std::move(changed));
    INFO("byte " << at);
    REQUIRE(read_at(memory.start(), changed) == read_at(last_place, changed));
  }
}

TEST_CASE("under a valid checksum, a changed byte is caught or changes no rule") {
  const Scratch scratch;
  const Pack good = build(dungeon_game + Words{"data/dungeon/mods/deep-frost.yaml"});
  const compiler::Unpacked original(good, "");
  std::size_t caught = 0;
  for (std::size_t at = 0; at < good.bytes().size(); at += 3) {
    std::string changed(good.bytes());
    changed[at] ^= 4;
    try {
      const compiler::Unpacked unpacked(compiler::adopt_pack(resealed(changed), ""), "");
      unpacked.verify();
      REQUIRE(unpacked.rules() == original.rules());
    } catch (const compiler::Failure&) {
      ++caught;
    }
  }
  CHECK(caught > good.bytes().size() / 9);
}

TEST_CASE("a later format is refused by name") {
  const Scratch scratch;
  std::string bytes(build({}).bytes());
  REQUIRE(flatbuffers::GetMutableRoot<flatbuffers::Table>(bytes.data())
              ->SetField<std::uint32_t>(4, 3, 0));
  CHECK(Pack::adopt(resealed(bytes)).error().code == ErrorCode::newer_format);
}

TEST_CASE("a stamp is found in any save, and gives each verdict") {
  const Scratch scratch;
  const Pack plain = build({});
  const Pack modded = build({river_kings});
  const auto found = Stamp::find(std::string("\0rulepack\xFF", 10) + modded.stamp() +
                                 modded.portable_stamp() + "AAAA");
  REQUIRE(found);
  CHECK(found->text() == modded.portable_stamp());
  CHECK(Stamp::find(plain.stamp() + modded.stamp()).error().code == ErrorCode::several_stamps);
  CHECK(modded.match(*found) == Match::exact);
  CHECK(plain.match(*found) == Match::different_rules);
  CHECK(build(dungeon_game).match(*found) == Match::different_game);
  CHECK(build({river_kings, write("a.yaml", "name: A\ncivs: {rome: {name: Latium}}")})
            .match(*found) == Match::same_gameplay);
}

TEST_CASE("what the fuzzers found stays mended") {
  int replayed = 0;
  for (const std::string& file : files_in(in_source("tests/fuzz/findings"))) {
    INFO(file);
    for (const FuzzTarget& target : fuzz_targets()) {
      if (std::filesystem::path(file).parent_path().filename() != target.name) continue;
      CHECK_NOTHROW(target.run(read(file)));
      ++replayed;
    }
  }
  CHECK(replayed > 0);
}

}  // namespace rulepack::testing
