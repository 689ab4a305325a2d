// The list of mods beside a stamp, in the C++ and C readers and in the commands.
#include "runtime/src/mod_list.h"

#include <rulepack/rulepack_c.h>

#include "compiler/base/text.h"
#include "runtime/src/base64url.h"
#include "tests/support/shop.h"
#include "tests/support/zip.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

Pack pack_with_two_mods() {
  write("elk.yaml", "name: Älg\nauthor: A\nunits: {archer: {cost: 41}}");
  return build(
      {write("frost.yaml", "name: Frost\n$id: frost\n$version: 1.2.0\nunits: {scout: {cost: 30}}"),
       "elk.yaml", "--store", "store"});
}

std::string list_with(const Pack& pack, std::string_view lines) {
  return "rulepack-mods1:" + pack.ruleset_hash().hex() + ':' + detail::to_base64url(lines) + '.';
}

}  // namespace

TEST_CASE("a pack writes its list of mods, and the readers find it in a save") {
  const Scratch scratch;
  const Pack pack = pack_with_two_mods();
  CHECK(pack.mod_list() == list_with(pack, "frost\t1.2.0\tFrost\n\t\tÄlg\n"));
  CHECK(output_of({"stamp", "--mods", "out.rulepack"}) ==
        pack.stamp() + '\n' + pack.mod_list() + '\n');
  const std::string save = pack.mod_list() + std::string(3, '\0') + pack.stamp();
  const auto mods = find_mod_list(save);
  REQUIRE(mods);
  REQUIRE(mods->size() == 2);
  CHECK(Words{mods->front().id, mods->front().version, mods->back().name} ==
        Words{"frost", "1.2.0", "Älg"});
  CHECK(find_mod_list(pack.stamp()).error().code == ErrorCode::no_mod_list);
  CHECK(find_mod_list(pack.mod_list()).error().code == ErrorCode::no_stamp);

  rulepack_listed_mods* listed = nullptr;
  REQUIRE(rulepack_find_mod_list(save.data(), save.size(), &listed, nullptr) == RULEPACK_OK);
  CHECK(std::string(rulepack_listed_mods_at(listed, 0)->version) == "1.2.0");
  CHECK(rulepack_listed_mods_at(listed, 2) == nullptr);
  rulepack_listed_mods_free(listed);
  const std::string stamp = pack.stamp();
  CHECK(rulepack_find_mod_list(stamp.data(), stamp.size(), &listed, nullptr) ==
        RULEPACK_NO_MOD_LIST);

  // No mods is a fact, whereas a pack that was rebuilt from a stamp does not know its mods.
  const Pack plain = build({}, "plain.rulepack");
  CHECK(plain.mod_list() == list_with(plain, ""));
  output_of({"reproduce", pack.portable_stamp(), "-o", "back.rulepack"});
  CHECK(Pack::read("back.rulepack")->mod_list().empty());
  CHECK(codes_of({"stamp", "--mods", "back.rulepack"}) == "not-reproducible");
}

TEST_CASE("the commands name a save's mods from its list, with or without a store") {
  const Scratch scratch;
  const Pack pack = pack_with_two_mods();
  const std::string text = pack.portable_stamp() + ' ' + pack.mod_list();
  build({}, "plain.rulepack");
  for (const std::string& save :
       {write("plain.sav", text), write("zipped.sav", zip_of({{"game", text}}))}) {
    INFO(save);
    for (const Json& mods :
         {answer_to({"info", save})["mods"], answer_to({"saves", save})["rulesets"][0]["mods"],
          answer_to({"reproduce", save, "-o", "back.rulepack"})["mods"],
          answer_to({"diff", save})["mods"]["after"],
          answer_to({"diff", save, "plain.rulepack"})["mods"]["before"]}) {
      REQUIRE(mods.size() == 2);
      CHECK(mods[0]["version"] == "1.2.0");
    }
    CHECK(answer_to({"stamp", save, "--mods"})["mod_list"] == pack.mod_list());
    CHECK(contains(output_of({"info", save, "--store", "store"}), "  mod       Älg, by A\n"));
  }
  const std::string short_save = write("short.sav", pack.stamp() + pack.mod_list());
  CHECK(contains(output_of({"diff", short_save, "plain.rulepack"}),
                 "Only the first has Frost 1.2.0"));
  CHECK(contains(run({"reproduce", short_save, "-o", "back.rulepack"}).err,
                 "made with Frost 1.2.0 (frost) and Älg"));
}

TEST_CASE("a damaged list is a warning, and never hides the stamp") {
  const Scratch scratch;
  const Pack pack = pack_with_two_mods();
  const std::string whole = pack.mod_list();
  Words damaged{list_with(pack, "a\tb\n"), list_with(pack, "a\tb\tc\td\n"),
                list_with(pack, "a\tb\tc"), build({}).mod_list(),
                list_with(pack, "\t\t" + std::string(3 * detail::longest_mod_list, 'x') + '\n')};
  for (std::size_t size = detail::mod_list_marker.size(); size < whole.size(); size += 7)
    damaged.push_back(whole.substr(0, size));
  for (const std::string& list : damaged) {
    for (const std::string& save : {list + pack.stamp(), pack.stamp() + list}) {
      INFO(shortened(save, 200));
      CHECK(find_mod_list(save).error().code == ErrorCode::damaged);
      for (const char* command : {"info", "saves"}) {
        write("a.sav", zip_of({{"game", save}}));
        CHECK(codes_of({command, "a.sav"}) == "damaged-mod-list");
        CHECK(contains(output_of({command, "a.sav"}), pack.ruleset_hash().hex()));
      }
    }
  }
  CHECK(find_mod_list(damaged.back() + whole + pack.stamp()));
}

TEST_CASE("the texts of a list stay text") {
  const Scratch scratch;
  const Pack pack = pack_with_two_mods();
  write("a.sav",
        pack.portable_stamp() + list_with(pack, "\x1b[1m\t\xFF\t<script>\x1b[2J\r::error\n"));
  for (const Words& words : {Words{"info", "a.sav"},
                             {"saves", "a.sav"},
                             {"diff", "a.sav"},
                             {"info", "a.sav", "--format", "json"}}) {
    const std::string text = output_of(words);
    CHECK(contains(text, "<script>"));
    CHECK(text.find_first_of("\x1b\r\xFF") == npos);
  }
  for (const char* format : {"html", "markdown"})
    CHECK(contains(output_of({"diff", "a.sav", "--format", format}), "&lt;script&gt;"));
}

}  // namespace rulepack::testing
