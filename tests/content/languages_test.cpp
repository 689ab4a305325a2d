#include "compiler/syntax/po.h"
#include "dungeon_generated.h"
#include "runtime/src/envelope.h"
#include "tests/support/editor.h"
#include "tests/support/shop.h"

namespace rulepack::testing {
namespace {

using compiler::formatted;

Words shop_with_texts() {
  return shop_with(
      "name: string (cosmetic, translate); lines: [string] (translate); next: string;",
      "items: {sword: {name: Sword, lines: [Hi, Light, Hi]}, lamp: {name: Light, next: Light}}");
}

std::string entry(const std::string& context, const std::string& source, const std::string& text) {
  return formatted("{}msgid \"{}\"\nmsgstr \"{}\"\n\n",
                   context.empty() ? "" : "msgctxt \"" + context + "\"\n", source, text);
}

Json rules_in(const std::string& language, const std::string& pack = "out.rulepack") {
  return Json::parse(run({"dump", pack, "--language", language}).out)["rules"];
}

// Each usable entry as "context|source|text", or nothing if the file has an error.
std::optional<Words> entries_in(const std::string& text) {
  const compiler::SourceFile file("de.po", text);
  compiler::Report report;
  Words entries;
  const compiler::PoFile po = read_po(file, report);
  for (const auto& [context, source, translated] : po.entries)
    entries.push_back(formatted("{}|{}|{}", context.text, source.text, translated.text));
  std::ranges::sort(entries);
  return report.empty() ? std::optional(entries) : std::nullopt;
}

}  // namespace

TEST_CASE("a translation applies by its path and its finished text, and the later mod wins") {
  const Scratch scratch;
  const Words game = shop_with_texts();
  const Pack plain = build(game);
  write("lang/de.po", entry("items.sword.name", "Sword", "Schwert") +
                          entry("items.sword.lines[0]", "Hi", "Hallo") +
                          entry("items.sword.lines[2]", "Hi", "Tschüss") +
                          entry("items.lamp.name", "Light", "Lampe") + entry("", "Light", "Licht"));
  CHECK(build(game + Words{"--strict"}, "base.rulepack").portable_stamp() ==
        plain.portable_stamp());
  CHECK(
      rules_in("de", "base.rulepack")["items"].dump() ==
      R"({"lamp":{"name":"Lampe","next":"Light"},"sword":{"lines":["Hallo","Licht","Tschüss"],"name":"Schwert"}})");
  CHECK(answer_to({"info", "base.rulepack"})["languages"].dump() ==
        R"([{"language":"de","translated":5,"total":5}])");

  write("m/mod.yaml", "{name: M, items: {sword: {name: Katana, lines: [New, Hi]}}}");
  write("m/lang/de.po",
        entry("items.lamp.name", "Light", "Leuchte") + entry("items.sword.lines", "New", "Neu"));
  write("m/lang/de_AT.po", entry("", "Katana", "Säbel"));
  const Pack stacked = build(game + Words{"m", "--strict"});
  CHECK(stacked.languages() == std::vector<std::string_view>{"de", "de-AT"});
  CHECK(
      rules_in("de")["items"].dump() ==
      R"({"lamp":{"name":"Leuchte","next":"Light"},"sword":{"lines":["Neu","Tschüss"],"name":"Katana"}})");
  CHECK(rules_in("DE_at.UTF-8")["items"]["sword"].dump() ==
        R"({"lines":["Neu","Tschüss"],"name":"Säbel"})");
  CHECK(rules_in("den")["items"]["lamp"]["name"] == "Light");
  CHECK(build({"--baseline", "base.rulepack", "m"}).bytes() == stacked.bytes());
}

TEST_CASE("texts are translated inside every kind of container") {
  const Scratch scratch;
  const Words game = shop_with("deed: Deed; deeds: [Deed]; notes: [Note]; pages: [Page];",
                               R"(items: {a: {deed: {Say: {text: T}},
      deeds: [{Wait: {turns: 1}}, {Say: {text: T}}], notes: {loud: T}, pages: {10: {say: {text: T}}, -9: {say: {text: T}}}}})",
                               "table Say { text: string (translate); } table Wait { turns: int; } "
                               "union Deed { Wait, Say } enum Tone : byte { soft, loud }"
                               "table Note { tone: Tone (key); value: string (translate); } table "
                               "Page { number: int (key); say: Say; }");
  std::string po = output_of(Words{"dump", "base.yaml", "--to", "pot"} + game);
  int count = 0;
  for (std::size_t at = 0; (at = po.find("\"T\"\nmsgstr \"", at)) != std::string::npos;)
    po.insert(at += 12, std::to_string(++count));
  write("lang/de.po", po);
  build(game + Words{"--strict"});
  CHECK(
      rules_in("de")["items"]["a"].dump() ==
      R"({"deed":{"Say":{"text":"1"}},"deeds":[{"Wait":{"turns":1}},{"Say":{"text":"2"}}],"notes":{"loud":"3"},"pages":{"-9":{"say":{"text":"4"}},"10":{"say":{"text":"5"}}}})");
  output_of({"verify", "out.rulepack"});
}

TEST_CASE("generated code reads a translated pack, which outlives the original") {
  const Scratch scratch;
  const auto german = build(dungeon_game + Words{"data/dungeon/mods/glacier"}).in_language("de-CH");
  REQUIRE(german);
  const auto name_in = [](const Pack& pack) {
    return pack.rules<dungeon::Ruleset>()->creatures()->LookupByKey("ice-bat")->name()->str();
  };
  CHECK(name_in(*german) == "Eisfledermaus");
  CHECK(name_in(*german->in_language("en")) == "Ice Bat");
  CHECK(german->bytes() == read("out.rulepack"));
  CHECK(german->file("art/ice-bat.png") == read("data/dungeon/mods/glacier/art/ice-bat.png"));
}

TEST_CASE("a translation that breaks its field's limits is left out") {
  const Scratch scratch;
  const Words game =
      shop_with(R"(name: string (translate, max_length: "5"); help: string (translate);)",
                "items: {a: {name: Light, help: Light}}");
  write("lang/de.po", entry("", "Light", "Beleuchtung"));
  CHECK(codes_of(Words{"build", "-o", "out.rulepack"} + game) == "unfit-translation");
  CHECK(rules_in("de")["items"]["a"].dump() == R"({"help":"Beleuchtung","name":"Light"})");
}

TEST_CASE("translations follow renames, and a mod's are fixed") {
  const Scratch scratch;
  write("lang/de.po", entry("items.sword.name", "Sword", "Schwert"));
  build(shop_with_texts(), "old.rulepack");
  build({"--baseline", "old.rulepack",
         mod_with("items: {blade: {$from: sword, $was: sword}, sword: null}"), "--strict"});
  CHECK(rules_in("de")["items"]["blade"]["name"] == "Schwert");

  const Words game = shop_with(
      R"(title: string (cosmetic, translate, was: "name"); lines: [string] (translate); next: string;)",
      "items: {blade: {$was: sword, title: Sword}}");
  build({"--game", "shop.fbs", "--baseline", "old.rulepack"});
  CHECK(rules_in("de")["items"]["sword"]["title"] == "Schwert");

  std::filesystem::create_directory("m");
  std::filesystem::rename("lang", "m/lang");
  write("m/mod.yaml", "name: M");
  CHECK(codes_of(Words{"check", "m"} + game) == "renamed");
  CHECK(codes_of(Words{"check", "m", "--fix"} + game).empty());
  CHECK(read("m/lang/de.po") == entry("items.blade.title", "Sword", "Schwert"));
}

TEST_CASE(
    "a pack gives a language back as a gettext file, and its baseline with only the game's texts") {
  const Scratch scratch;
  const Words game = shop_with_texts();
  write("lang/de.po", entry("", "Sword", "Schwert"));
  const Pack baseline = build(game, "base.rulepack");
  write("m/mod.yaml", "{name: M, items: {lamp: {next: sword}}}");
  write("m/lang/de.po", entry("", "Sword", "Klinge"));
  build(game + Words{"m"});
  CHECK(answer_to({"diff", "out.rulepack"})["languages"].dump() ==
        R"([{"language":"de","change":"changed"}])");
  output_of({"store", "add", "out.rulepack", "--store", "store"});
  CHECK(read(Store("store").path(baseline.ruleset_hash())) == baseline.bytes());

  const Words dump{"dump", "out.rulepack", "--language", "de", "-o", "de.po"};
  output_of(dump);
  CHECK(entries_in(read("de.po")) == Words{"items.sword.name|Sword|Klinge"});
  CHECK(codes_of(dump) == "usage");

  write("m/lang/de.po", entry("", "Sword", "Degen"));
  CHECK(codes_of(Words{"build", "m", "-o", "out.rulepack", "--store", "store"} + game) ==
        "other-files");
}

TEST_CASE("translations lie in a baseline's folder, or beside it") {
  const Scratch scratch;
  shop_with_texts();
  const Words game{"--game", "shop.fbs", "--baseline", "rules"};
  write("rules/all.yaml", read("base.yaml"));
  write("lang/fr.po", entry("", "Sword", "Épée"));
  CHECK(build(game).languages() == std::vector<std::string_view>{"fr"});
  write("mod.yaml", "name: M");
  CHECK(build(game).languages().empty());
  write("rules/lang/DE.po", entry("", "Sword", "Schwert"));
  CHECK(build(game).languages() == std::vector<std::string_view>{"de"});
}

TEST_CASE("a translation may serve many texts, up to a limit") {
  const Scratch scratch;
  const Words game =
      shop_with("lines: [string] (translate);",
                formatted("items: {{a: {{lines: [{}]}}}}", compiler::joined(Words(20, "x"))));
  write("lang/de.po", entry("", "x", std::string(1000, 'y')));
  build(game);
  CHECK(rules_in("de")["items"]["a"]["lines"][19] == std::string(1000, 'y'));
  write("lang/de.po", entry("", "x", std::string(1 << 20, 'y')));
  CHECK(codes_of(Words{"build", "-o", "out.rulepack"} + game) == "too-large");
}

TEST_CASE("a forged translation is refused, or at least harmless") {
  const Scratch scratch;
  const Pack pack = build(dungeon_game);
  const auto* first = detail::envelope_of(pack).languages()->Get(0)->translated()->Get(0);
  const auto at =
      static_cast<std::size_t>(reinterpret_cast<const char*>(first) - pack.bytes().data());
  const auto forged = [&](const envelope::Translated& other) {
    std::string bytes(pack.bytes());
    std::memcpy(&bytes[at], &other, sizeof other);
    return resealed(bytes);
  };
  for (const envelope::Translated other :
       {envelope::Translated(~0U, first->start(), first->size()),
        envelope::Translated(first->offset_at(), ~0U, 2),
        envelope::Translated(first->offset_at(), first->start(), ~0U)})
    CHECK(!Pack::adopt(forged(other))->in_language("de"));

  int sound = 0;
  for (std::uint32_t link = 0; link < detail::envelope_of(pack).rules()->size(); link += 2) {
    const std::string bytes = forged({link, first->start(), first->size()});
    if (const auto german = Pack::adopt(bytes)->in_language("de");
        german && german->rules<dungeon::Ruleset>())
      sound += run({"verify", write("forged.rulepack", bytes)}).status == 0 ? 1 : 0;
  }
  CHECK(sound == 3);  // The names of the three creatures.
}

TEST_CASE("the reader takes what gettext takes, and reads the same texts") {
  const Scratch scratch;
  const std::string header = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n";
  for (const std::string body :
       {R"(msgid "a" "b" msgstr"\a\b\f\r\t\v\"\\\303\244\x41 \1z")",
        "msgid\n\n\"a\"\n  \"b\"\nmsgstr \"c\\\nd\" # e",
        "#, c-format, fuzzy\nmsgid \"a\"\nmsgstr \"b\"\nmsgid \"c\"\nmsgstr \"d\"",
        "#, fuzzy\n#~ msgid \"a\"\n#~ msgstr \"b\"\n\nmsgid \"c\"\nmsgstr \"d\"",
        "#, fuzzy\n#| msgid \"z\"\nmsgid \"a\"\nmsgstr \"b\"",
        "# fuzzy\n#, not-fuzzy\nmsgid \"a\"\nmsgstr \"b\"",
        R"(msgctxt "x" msgid "a" msgstr "b" msgid "a" msgstr "c")",
        R"(msgid "a" msgid_plural "b" msgstr[0] "c" msgstr [ 1 ] "d")",
        R"(msgid "a" msgstr "b" msgid "a" msgstr "c")",
        R"(msgid "a" msgid_plural "b" msgstr[1] "c")", R"(msgid "a" msgstr[0] "c")",
        R"(msgid "a" msgstr "\q")", R"(msgid "a" msgstr "\x")", R"(msgid "a\4" msgstr "b")",
        R"(msgstr "b")", R"(msgid "a" msgstr b)", "msgid \"a\"\n# note\nmsgstr \"b\"",
        "msgid \"a\" msgstr \"b\nc\"", R"(msgctxt "a" msgctxt "b" msgid "c" msgstr "d")"}) {
    INFO(body);
    write("de.po", header + body + '\n');
    const bool is_taken = shell(
                              "rm -f back.po; msgcat de.po && msgfmt de.po -o de.mo && msgunfmt "
                              "--force-po de.mo -o back.po")
                              .status == 0;
    CHECK(entries_in(read("de.po")) == (is_taken ? entries_in(read("back.po")) : std::nullopt));
  }
}

TEST_CASE("gettext's tools take the template, and their output gives every text back") {
  const Scratch scratch;
  const Words game = shop_with(
      "\n/// Said \"aloud\".\nlines: [string] (translate);",
      R"(items: {"a \"b\"": {lines: ["Say \"hi\"\n", "\ttab\\", "two\n\nlines", "\e[1m\x85\r", "100% 龍 🐉 wide enough to be wrapped"]}})");
  output_of(Words{"dump", "base.yaml", "-o", "all.pot"} + game);
  const Ran ran = shell(
      "export LC_ALL=C.UTF-8; mkdir lang && msgen all.pot | msgfilter --keep-header -w 20 -o "
      "lang/de.po sed s/a/A/g && msgfmt -c lang/de.po -o de.mo && msgfmt -c all.pot -o all.mo");
  INFO(ran.out);
  REQUIRE(ran.status == 0);
  build(game + Words{"--strict"});
  CHECK(rules_in("de")["items"]["a \"b\""]["lines"] == Json{"SAy \"hi\"\n", "\ttAb\\",
                                                            "two\n\nlines", "\x1b[1m\u0085\r",
                                                            "100% 龍 🐉 wide enough to be wrApped"});
}

TEST_CASE("the editor marks faults in the gettext files of a mod and of the baseline") {
  const Scratch scratch;
  shop_with_texts();
  write("rulepack.yaml", "{game: shop.fbs, baseline: base.yaml}");
  write("m/mod.yaml", "name: M");
  for (const std::string file : {"m/lang/de.po", "lang/fr.po"}) {
    write(file, "");
    Editor editor;
    editor.open(file, entry("items.sword.name", "Blade", "Klinge"));
    CHECK(editor.codes(file) == Words{"stale-translation"});
    editor.open(file, "msgid \"Sword");
    CHECK(editor.codes(file) == Words{"bad-translation"});
    editor.open(file, entry("items.sword.name", "Sword", "Schwert"));
    CHECK(editor.codes(file).empty());
  }
}

}  // namespace rulepack::testing
