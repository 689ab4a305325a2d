#include <rulepack/rulepack_c.h>

#include "arena_generated.h"
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "crypt_generated.h"
#include "tests/support/support.h"

namespace rulepack::testing {
namespace {

std::string binary_schema(const std::string& fbs) {
  const Ran ran = shell(compiler::formatted("flatc -b --schema --no-warnings -I '{}' '{}'",
                                            in_source("schema"), fbs));
  REQUIRE(ran.out.empty());
  return read(std::filesystem::path(fbs).stem().string() + ".bfbs");
}

rulepack_status status_of_rules(const std::string& bytes, const std::string& schema) {
  rulepack_pack* pack = nullptr;
  const void* rules = nullptr;
  std::size_t size = 0;
  rulepack_status status = rulepack_open_bytes(bytes.data(), bytes.size(), &pack, nullptr);
  if (pack) status = rulepack_rules(pack, schema.data(), schema.size(), &rules, &size, nullptr);
  rulepack_close(pack);
  return status;
}

}  // namespace

TEST_CASE("a program in C builds with each option, stamps, reproduces and refuses truncations") {
  const Scratch scratch;
  binary_schema(in_source("schema/tessera4x.fbs"));
  CHECK(shell("rulepack-c-test tessera4x.bfbs").out == "passed\n");
}

TEST_CASE("the shared libraries export only C") {
  for (const char* library : {"librulepack.so", "librulepack-compiler.so"}) {
    const Ran ran = shell(compiler::formatted("nm -D --defined-only -j '{}/../lib/{}'",
                                              RULEPACK_PROGRAM_DIR, library));
    REQUIRE(ran.status == 0);
    for (const std::string_view symbol : compiler::split(compiler::trimmed(ran.out), "\n"))
      CHECK(symbol.starts_with("rulepack_"));
  }
}

TEST_CASE("the C library takes the game's own schema or one that has grown, and no other") {
  const Scratch scratch;
  const std::string pack(build(dungeon_game).bytes());
  const auto with = [&](std::string_view from, std::string_view to) {
    std::string text = read("data/dungeon/dungeon.fbs");
    return status_of_rules(
        pack, binary_schema(write("game.fbs", text.replace(text.find(from), from.size(), to))));
  };
  CHECK(with("", "") == RULEPACK_OK);
  CHECK(with("price: uint;", "price: uint; lore: string;") == RULEPACK_OK);
  CHECK(with("frost }", "frost, void }") == RULEPACK_OK);
  CHECK(with("price: uint;", "price: uint; lore: string (required);") == RULEPACK_SCHEMA_MISMATCH);
  CHECK(with("price: uint;", "price: float;") == RULEPACK_SCHEMA_MISMATCH);
  CHECK(with("earth, fire", "fire, earth") == RULEPACK_SCHEMA_MISMATCH);
  CHECK(with("Summon, Aura", "Aura, Summon") == RULEPACK_SCHEMA_MISMATCH);
  CHECK(status_of_rules(pack, binary_schema(in_source("schema/tessera4x.fbs"))) ==
        RULEPACK_SCHEMA_MISMATCH);
}

TEST_CASE("the C library passes no forged buffer that the generated verifier refuses") {
  const Scratch scratch;
  const std::string schema = binary_schema(in_source("tests/frozen/2/arena.fbs"));
  const std::string sound = read(in_source("tests/frozen/2/arena.rulepack"));
  REQUIRE(status_of_rules(sound, schema) == RULEPACK_OK);
  int refused = 0;
  for (std::size_t at = 0; at + 16 < sound.size(); ++at) {
    for (const int bit : {0x01, 0x04, 0x80}) {
      std::string forged = sound;
      forged[at] = static_cast<char>(forged[at] ^ bit);
      forged = resealed(std::move(forged));
      if (status_of_rules(forged, schema) != RULEPACK_OK) {
        ++refused;
      } else if (const auto rules = Pack::adopt(forged)->rules<::Arena>(); !rules) {
        INFO(at << ": " << rules.error().message);
        CHECK(rules.error().code != ErrorCode::damaged);
      }
    }
  }
  CHECK(refused > 100);
}

TEST_CASE("the C++ and C readers take a pack whose field has a former name in the same slot") {
  const Scratch scratch;
  const Pack old = build({"--baseline", "data/crypt/1.3"});
  const auto rules = old.rules<crypt_game::Ruleset>();
  REQUIRE(rules);
  CHECK(rules->weapons()->LookupByKey("sword")->power() == 7);
  CHECK(status_of_rules(std::string(old.bytes()), binary_schema("data/crypt/1.4/crypt.fbs")) ==
        RULEPACK_OK);

  const Pack now = build({"--baseline", "data/crypt/1.4"}, "now.rulepack");
  CHECK(status_of_rules(std::string(now.bytes()), binary_schema("data/crypt/1.3/crypt.fbs")) ==
        RULEPACK_SCHEMA_MISMATCH);
  rulepack_pack* pack = nullptr;
  REQUIRE(rulepack_open("now.rulepack", &pack, nullptr) == RULEPACK_OK);
  CHECK(std::string(rulepack_current_id(pack, "weapons", "sword")) == "longsword");
  CHECK(std::string(rulepack_current_id(pack, "weapons", "club")) == "club");
  CHECK(rulepack_mod_list(pack) == now.mod_list());
  rulepack_close(pack);

  REQUIRE(shell("cp -r data/crypt/1.3 other && sed -i s/damage/harm/ other/*").status == 0);
  const Pack other = build({"--baseline", "other"});
  CHECK(other.rules<crypt_game::Ruleset>().error().code == ErrorCode::schema_mismatch);
  CHECK(status_of_rules(std::string(other.bytes()), binary_schema("data/crypt/1.4/crypt.fbs")) ==
        RULEPACK_SCHEMA_MISMATCH);
}

TEST_CASE("rulepack_add_rules finds each was, and nothing in comments or texts") {
  const Scratch scratch;
  write("g.fbs", R"(include "attributes.fbs"; namespace a.b;
      table T (check: "was > 0") { // x: int (was: "comment");
        was: int = 3; /* y: int (was: "block"); */
        parts: [string] (also: "a; [b] was: c", was : "bits, pieces"); class: int (was:"kind");
      } root_type T;)");
  REQUIRE(shell(compiler::formatted("flatc --cpp --no-warnings -I '{}' g.fbs && cmake "
                                    "-DHEADER=g_generated.h -DSCHEMAS=g.fbs -P '{}'",
                                    in_source("schema"),
                                    in_source("tools/cmake/rulepack-former-names.cmake")))
              .out.empty());
  CHECK(compiler::contains(read("g_generated.h"),
                           R"(former_names<::a::b::T> = "parts:bits parts:pieces class:kind";)"));
}

}  // namespace rulepack::testing
