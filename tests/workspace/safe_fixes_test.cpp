#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/text_edits.h"
#include "tests/support/editor.h"
#include "tests/support/shop.h"
#include "tests/support/zip.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

std::string after_fix(const std::string& file, const std::string& text) {
  run(Words{"check", "--fix", write(file, text)} + updated_shop());
  return read(file);
}

}  // namespace

TEST_CASE("--fix mends loose JSON, and keeps comments and layout") {
  const Scratch scratch;
  CHECK(after_fix("m.json",
                  "{format: 'shop-mod/1', “name”: 'It\\'s \"ours\"', // Why.\n"
                  "  \"items\":\u00A0{, Sword: {'DAMAGE': \"08\",} \"kit\": {\"power\": 007}}}") ==
        "{\"format\": \"shop-mod/1\", \"name\": \"It's \\\"ours\\\"\", // Why.\n"
        "  \"items\": { \"longsword\": {\"power\": 8}, \"kit\": {\"power\": 7}}}");
  CHECK(codes_of(Words{"check", "m.json"} + updated_shop()) == "loose-json");
}

TEST_CASE("--fix keeps a file's encoding and line ends") {
  const Scratch scratch;
  const auto mod = [](const char* id, const char* end) {
    return formatted("\uFEFFname: Älg😀{1}items: {{'ö😀': {{}}, {0}: {{power: 1}}}}{1}", id, end);
  };
  for (const char* end : {"\n", "\r\n", "\r"}) {
    CHECK(after_fix("m.yaml", mod("sword", end)) == mod("longsword", end));
    for (const char* bom : {"\xFF\xFE", "\xFE\xFF"})
      CHECK(after_fix("m.yaml", encoded_like(bom, mod("sword", end))) ==
            encoded_like(bom, mod("longsword", end)));
  }
}

TEST_CASE(
    "--fix leaves out each fix that is a guess or would change the rules, and makes the rest") {
  const Scratch scratch;
  CHECK(after_fix("m.yaml",
                  "name: M\nitems: {kit: {name: &a sword, parts: [*a], damage: 1, powr: 2}}") ==
        "name: M\nitems: {kit: {name: &a sword, parts: [*a], power: 1, powr: 2}}");
  for (const char* text : {"name: M\nitems: {sword: {power: 1}, longsword: {power: 2}}",
                           "name: M\nitems: {sword: {power: 1}}\n[",
                           "name: M\n$allow: renamed\nitems: {sword: {power: 1}}"})
    CHECK(after_fix("m.yaml", text) == text);
}

TEST_CASE("--fix writes only into the text files of the mods given") {
  const Scratch scratch;
  const Words game = updated_shop();
  const std::string baseline = "items: {longsword: {$was: sword, damage: 7}}";
  write("base.yaml", baseline);
  const std::string zip = zip_of({{"mod.yaml", "name: Z\nitems: {sword: {power: 1}}"}});
  write("z.zip", zip);
  CHECK(codes_of(Words{"check", "z.zip", "--fix"} + game) == "usage");
  CHECK(answer_to(Words{"check", "z.zip", mod_with(""), "--fix"} + game)["fixed"].empty());
  mod_with("items: {axe: {}}", "mods/z.yaml");
  mod_with("$include: items.yaml\n$requires: z", "mods/a/mod.yaml");
  write("mods/a/items.yaml", "sword: {power: 2}");
  CHECK(answer_to(Words{"check", "--each", "mods", "--fix"} + game)["fixed"] ==
        Json::array({"mods/a/items.yaml"}));
  CHECK(read("mods/a/items.yaml") == "longsword: {power: 2}");
  CHECK(read("z.zip") == zip);
  CHECK(read("base.yaml") == baseline);
  CHECK(codes_of(Words{"check", "--fix"} + game) == "usage");
  CHECK(codes_of(Words{"check", "--fix", "-"} + game) == "usage");
}

TEST_CASE("a write that fails or is killed leaves every file of a mod whole") {
  const Scratch scratch;
  updated_shop();
  const std::string part = "items: {kit: {damage: 1}}\n#" + std::string(5000, '.');
  write("m/mod.yaml", "name: M\n$include: z.yaml\nitems: {sword: {power: 1}}\n");
  write("m/z.yaml", part);
  const std::string before = read("m/mod.yaml");
  // The limit on a file's size lets the first file be written aside, and stops the second.
  for (const char* signal : {"trap '' XFSZ;", ""}) {
    CHECK(shell(formatted(
                    "{} ulimit -f 4; rulepack check --game shop.fbs --baseline base.yaml m --fix",
                    signal))
              .status != 0);
    CHECK(read("m/mod.yaml") == before);
    CHECK(read("m/z.yaml") == part);
  }
}

TEST_CASE("--diff changes nothing, and patch makes of it what --fix does") {
  const Scratch scratch;
  std::string text = "name: M\r\nitems:\r\n";
  for (int line = 0; line < 40; ++line)
    text += formatted("  new{}: {{{}: 1}}\t# \u00e9\r\n", line,
                      line * line % 23 < 4 ? "damage" : "power");
  text += "  sword: {power: 1}";
  write("fixes.diff",
        output_of(Words{"check", "--diff", write("my mod.yaml", text)} + updated_shop()));
  CHECK(read("my mod.yaml") == text);
  CHECK(shell("patch --binary --fuzz 0 -p0 <fixes.diff").out == "patching file 'my mod.yaml'\n");
  CHECK(read("my mod.yaml") == after_fix("copy.yaml", text));
  CHECK(read("copy.yaml") != text);
  CHECK_FALSE(contains(unified_diff("\x1b", "a\x1b[2J\n", "b\x1b[2J\n"), "\x1b"));
}

TEST_CASE("an editor can fix all of a file that is not saved") {
  const Scratch scratch;
  updated_shop();
  Editor editor({{"game", "shop.fbs"}, {"baseline", "base.yaml"}});
  editor.open("m.yaml", "name: M\r\nitems: {sword: {damage: 1, powr: 2}}  # 😀\r\n");
  const auto actions = [&](const Json& only) {
    return editor.ask("textDocument/codeAction",
                      {{"textDocument", {{"uri", Editor::uri_of("m.yaml")}}},
                       {"range", Lines("").range_of(0, 0)},
                       {"context", {{"only", only}}}});
  };
  const Json fix_all = actions({"source.fixAll"});
  REQUIRE(fix_all.size() == 1);
  CHECK(editor.edited(fix_all[0]["edit"]["changes"][Editor::uri_of("m.yaml")][0]) ==
        "name: M\r\nitems: {longsword: {power: 1, powr: 2}}  # 😀\r\n");
  CHECK(actions({"quickfix"}).empty());
  editor.open("m.yaml", "name: M\nitems: {kit: {powr: 2}}");
  CHECK(actions({"source"}).empty());
}

TEST_CASE("another mod's rename is fixed only in the files that cannot load without that mod") {
  const Scratch scratch;
  const Words stack =
      Words{"check", "--fix",
            mod_with("items: {box: {$from: kit, $was: kit}, kit: null}", "boxes.yaml"), "m"} +
      updated_shop();
  const std::string loose =
      read(mod_with("$after: boxes\n$include: part.yaml\nitems: {kit: {power: 1}}", "m/mod.yaml"));
  write("m/part.yaml", "$if: boxes\nitems: {kit: {name: K}}");
  CHECK(codes_of(stack) == "renamed");
  CHECK(read("m/mod.yaml") == loose);
  CHECK(contains(read("m/part.yaml"), "{box: "));
  mod_with("$requires: boxes\n$include: part.yaml\nitems: {kit: {power: 1}}", "m/mod.yaml");
  CHECK(codes_of(stack).empty());
}

}  // namespace rulepack::testing
