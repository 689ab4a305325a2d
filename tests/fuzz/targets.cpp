#include "tests/fuzz/targets.h"

#include "compiler/base/memory_files.h"
#include "compiler/export/comparison.h"
#include "compiler/lsp/language_server.h"
#include "compiler/merge/renaming.h"
#include "compiler/model/canonical.h"
#include "compiler/model/version.h"
#include "compiler/pack/exact.h"
#include "compiler/pack/writer.h"
#include "compiler/rewrite/proved_edit.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/po.h"
#include "compiler/workspace/mod_lists.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/safe_fixes.h"
#include "compiler/workspace/save_scan.h"
#include "dungeon_generated.h"
#include "tests/fuzz/random_mods.h"
#include "tests/support/zip.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

void promise(bool kept, const std::string& what) {
  if (!kept) throw std::logic_error(what);
}

SharedBaseline loaded(const BaselineOptions& options) {
  SharedBaseline baseline = load_baseline(options).loaded;
  promise(baseline != nullptr, "an example baseline does not load");
  return baseline;
}

const SharedBaseline& tessera() {
  static const SharedBaseline baseline = loaded({});
  return baseline;
}

const SharedBaseline& own_game() {
  static const SharedBaseline baseline =
      loaded({RULEPACK_SOURCE_DIR "/data/dungeon/dungeon.fbs",
              RULEPACK_SOURCE_DIR "/data/dungeon/baseline.yaml"});
  return baseline;
}

const SharedBaseline& islets() {
  static const SharedBaseline baseline = loaded({"",
                                                 RULEPACK_SOURCE_DIR "/data/unciv/Islets",
                                                 {},
                                                 RULEPACK_SOURCE_DIR "/data/unciv/uniques.md"});
  return baseline;
}

void check_printing(const Report& report) {
  for (const Diagnostic& diagnostic : report.sorted()) {
    const std::string text = to_text(diagnostic);
    promise(diagnostic.code != codes::internal_error.name, text);
    promise(find_invalid_utf8(text) == npos && !contains(text, "\x1b"),
            "a diagnostic is not safe to print");
  }
}

void check_packing(const SharedBaseline& baseline, const Value& rules) {
  const std::array states{baseline->rules, rules};
  const Unpacked unpacked(write_pack({baseline->schema(), baseline->hashes.ruleset, states}), "");
  unpacked.verify();
  promise(unpacked.rules() == rules, "a pack does not hold the rules it was made of");
}

void fuzz_mod(const std::string& name, std::string_view input) {
  Report report;
  const FilesInMemory files{{name, std::string(input)}};
  const MemoryFiles memory(files);
  const ModInput mod = open_mod(memory, name, {}, report);
  promise(!mod.parts.sources.empty() || mod.input.native_game || report.error_count() > 0,
          "a mod was refused in silence");
  const SharedBaseline& baseline = contains(input, "creatures") ? own_game() : tessera();
  const Stack stack = compile(baseline, {&mod, 1}, report);
  check_printing(report);
  if (report.error_count() > 0) return;
  check_packing(baseline, stack.rules());
  Workspace workspace(memory);
  const Options options{.inputs = {name}, .to = "yaml", .loaded = baseline};
  // It fails unless its text reads back the same. A mod that quotes a stamp may be taken for a
  // save.
  const bool converts = perform(*find_operation("convert"), workspace, options, report).has_value();
  promise(converts || contains(input, "rulepack"), "a valid mod does not convert");
}

// The first line names the file that the rest stands for.
void fuzz_gdx_json(std::string_view input) {
  const std::string_view name = input.substr(0, input.find('\n'));
  const FilesInMemory files{
      {formatted("m/jsons/{}.json", name == "Atoll" ? "TileSets/Atoll" : name),
       std::string(input.substr(name.size()))}};
  const MemoryFiles memory(files);
  Report report;
  const ModInput mod = open_mod(memory, "m", {}, report);
  const Stack stack = compile(islets(), {&mod, 1}, report);
  check_printing(report);
  if (report.error_count() == 0) check_packing(islets(), stack.rules());
}

void fuzz_po(std::string_view input) {
  const FilesInMemory files{{"m/mod.yaml", "{name: M, creatures: {hob: {$was: imp, name: Hob}}}"},
                            {"m/lang/de.po", std::string(input)}};
  const MemoryFiles memory(files);
  Report report;
  const ModInput mod = open_mod(memory, "m", {}, report);
  const Stack stack = compile(own_game(), {&mod, 1}, report);
  check_printing(report);
  if (report.error_count() > 0) return;
  const Unpacked unpacked(stack.pack(), "");
  unpacked.verify();
  in_language(unpacked, "de");
  for (const SharedCatalogue& catalogue : stack.mods.front().catalogues) {
    for (const Translation& each : catalogue->translations) {
      const SourceFile written(
          "", formatted("msgid {} msgstr {}", po_quoted(each.source), po_quoted(each.text)));
      const std::vector<PoEntry> again = read_po(written, report).entries;
      promise(again.size() == 1 && again[0].source.text == each.source &&
                  again[0].text.text == each.text,
              "a translation does not read back");
    }
  }
}

// The input is the list of uniques and that of the retired ones. Each of its lines is also a unique
// of a building.
void fuzz_uniques(std::string_view input) {
  std::string uniques;
  for (const std::string_view line : split(input, "\n")) {
    append_json_text(uniques, with_invalid_utf8_replaced(line));
    uniques += ',';
  }
  const FilesInMemory files{
      {"m/jsons/Buildings.json", formatted("[{{name: Hut, cost: 1, uniques: [{}]}}]", uniques)},
      {"DeprecatedUniques.kt", std::string(input)}};
  const MemoryFiles memory(files);
  Report report;
  const auto baseline = std::make_shared<Baseline>(islets()->game, islets()->unfinished);
  report.attempt([&] {
    baseline->phrasebook =
        baseline->game.rules->read_phrasebook(memory, {"list", with_invalid_utf8_replaced(input)});
  });
  const ModInput mod = open_mod(memory, "m", {}, report);
  compile(baseline->phrasebook ? baseline : islets(), {&mod, 1}, report);
  check_printing(report);
}

void fuzz_brief(std::string_view input) {
  Report report;
  Arena arena;
  Ruleset ruleset{tessera()->unfinished.schema, {}, {}};
  report.attempt([&] {
    tessera()->game.format->read_baseline({InputKind::unknown, "", std::string(input)}, ruleset,
                                          arena, report);
  });
  check_printing(report);
  if (report.error_count() == 0) check_packing(tessera(), ruleset.rules);
}

// A schema that is taken must build, and its pack must read back.
void fuzz_fbs(std::string_view input) {
  const FilesInMemory files{{"g.fbs", std::string(input)}, {"base.yaml", "{game: g, rules: {}}"}};
  const MemoryFiles memory(files);
  Report report;
  const SharedBaseline baseline =
      read_baseline(memory, {.game = "g.fbs", .baseline = "base.yaml"}, report);
  check_printing(report);
  if (baseline) check_packing(baseline, baseline->rules);
}

// Mods against a random schema. Any may be refused, but mods that build must give the same rules on
// the baseline's pack, and can be compared and converted. A dump may refuse what it cannot hold.
void fuzz_schema(std::string_view input) {
  FilesInMemory files = random_mods(input);
  const auto run = [&](std::string_view operation, const Options& options) {
    const MemoryFiles memory(files);
    Workspace workspace(memory);
    Report report;
    auto result = perform(*find_operation(operation), workspace, options, report);
    check_printing(report);
    return result;
  };
  const SharedBaseline baseline = load_baseline({"game.fbs", "base.yaml", files}).loaded;
  if (!baseline) return;
  for (const std::vector<std::string>& mods :
       {std::vector<std::string>{"a.yaml"}, {"b.json"}, {"a.yaml", "b.json"}}) {
    const auto built = run("build", {.inputs = mods, .loaded = baseline});
    if (!built) continue;
    Unpacked(*built->pack, "").verify();
    files["base.rulepack"] = run("build", {.loaded = baseline}).value().pack->bytes();
    const auto on_pack = run("build", {.inputs = mods, .baseline = "base.rulepack"});
    promise(on_pack && on_pack->pack->stamp() == built->pack->stamp(),
            "mods give other rules on the baseline's pack");
    files["built.rulepack"] = built->pack->bytes();
    promise(run("convert",
                {.inputs = mods, .to = mods.size() == 1 ? "yaml" : "json", .loaded = baseline})
                .has_value(),
            "valid mods do not convert");
    promise(run("diff", {.inputs = {"built.rulepack"}}).has_value(),
            "a pack cannot be compared with its baseline");
    if (mods.size() > 1)
      run("dump", {.inputs = {"built.rulepack"}, .to = input.size() % 2 ? "yaml" : "xlsx"});
  }
}

// A condition, on entries with a value of each kind and without.
void fuzz_check(std::string_view input) {
  std::string condition;
  append_json_text(condition, input);
  const FilesInMemory files{
      {"g.fbs", R"(include "attributes.fbs"; enum E: byte { fire, ice } struct P { x: short; }
          table T (check: )" +
                    condition + R"() { id: string (key); n: long; r: float; o: int = null;
            b: bool; s: string; e: E; p: P; l: [int]; to: string (ref: "ts"); }
          table G { ts: [T]; } root_type G;)"},
      {"base.yaml",
       "ts: {a: {}, b: {n: 9007199254740991, r: .5, o: -1, b: true, s: é, e: ice, p: {x: 2}, l: "
       "[1], to: a}}"}};
  const MemoryFiles memory(files);
  Report report;
  if (const SharedBaseline baseline =
          read_baseline(memory, {.game = "g.fbs", .baseline = "base.yaml"}, report))
    compile(baseline, {}, report);
  check_printing(report);
}

// One XML text serves as the sheet, the strings and the styles, since a changed zip fails its CRC.
void fuzz_xlsx(std::string_view input) {
  const auto links = [](std::initializer_list<std::string_view> types) {
    std::string xml = "<Relationships>";
    for (const std::string_view type : types)
      xml += formatted(R"(<Relationship Id="{0}" Type="/{0}" Target="{0}"/>)", type);
    return xml + "</Relationships>";
  };
  const std::string xml(input);
  fuzz_mod(
      "mod.xlsx",
      zip_of({{"_rels/.rels", links({"officeDocument"})},
              {"_rels/officeDocument.rels", links({"sheet", "sharedStrings", "styles"})},
              {"officeDocument", R"(<w><sheets><sheet name="units" id="sheet"/></sheets></w>)"},
              {"sheet", xml},
              {"sharedStrings", xml},
              {"styles", xml}}));
}

// The first line is a version, and the rest a range.
void fuzz_version(std::string_view input) {
  const std::string_view version = input.substr(0, input.find('\n'));
  is_in_range(version, input.substr(version.size()));
  promise(!is_version(version) || is_in_range(version, version) == true,
          "a version differs from itself");
}

// Each line is a message. The whole is also a document, which is asked about at many places.
void fuzz_lsp(std::string_view input) {
  static Session session;
  if (input.starts_with("{\"jsonrpc")) {
    LanguageServer server(nullptr, {});
    for (const std::string_view message : split(input, "\n")) {
      for (const std::string& reply : server.handle(message))
        promise(Json::accept(reply) && !contains(reply, "internal-error"), reply);
    }
    return;
  }
  const Lines lines(with_invalid_utf8_replaced(input));
  const std::string path = input.starts_with('[')   ? "m/jsons/Buildings.json"
                           : input.starts_with('{') ? "m.json"
                                                    : "m.yaml";
  session.write(path, std::string(lines.text()));
  Report report;
  const bool is_folder = input.starts_with('[');
  const auto stack =
      session.workspace().stack({.inputs = {is_folder ? "m" : path},
                                 .loaded = is_folder                      ? islets()
                                           : contains(input, "creatures") ? own_game()
                                                                          : tessera()},
                                report);
  const Document document{stack.value(), path, lines.text()};
  for (std::size_t at = 0; at <= lines.text().size(); at += 1 + lines.text().size() / 16) {
    const Json position = lines.range_of(at, at)["start"];
    completion_list(document, lines, position);
    hover_json(document, lines, position);
    definition(document, lines.offset_of(position)).locate();
  }
}

// Whatever the mod's text is, an edit of it is refused or gives a mod with that value.
void fuzz_edit(std::string_view input) {
  const std::string name = input.starts_with('{') ? "m.json" : "m.yaml";
  const std::vector<Assignment> assignments{{{"units", "scout", "cost"}, 77},
                                            {{"units", "archer", "range"}, std::nullopt},
                                            {{"buildings", "granary", "yields", "food"}, "+= 1"},
                                            {{"name"}, "Edited"}};
  Report report;
  const ModInput mod = open_mod({InputKind::mod, name, std::string(input)}, {}, report);
  std::string text;
  if (report.attempt([&] { text = proved_edit(tessera(), {mod}, 0, assignments, report); })) {
    const ModInput edited = open_mod({InputKind::mod, name, text}, {}, report);
    promise(
        compile(tessera(), {&edited, 1}, report).rules()["units"]["scout"]["cost"].number() == 77,
        "an edit was lost");
  }
  check_printing(report);
}

// A save, or a patch without its base64url.
void fuzz_stamp(std::string_view input) {
  const auto stamp = Stamp::find(input);
  if (stamp)
    promise(Stamp::find(stamp->text())->patch == stamp->patch, "a stamp does not read back");
  Arena arena;
  Value rules;
  try {
    rules = patch_document(own_game()->rules, stamp ? stamp->patch : input, arena, {});
  } catch (const Failure&) {
    return;
  }
  check_packing(own_game(), rules);
}

// Each part after a form feed is a file, whose first line is its name.
void fuzz_init(std::string_view input) {
  FilesInMemory files;
  for (const std::string_view part : split(input, "\f")) {
    const std::string_view name = part.substr(0, part.find('\n'));
    const bool is_plain = !contains(name, "..") && !name.starts_with('/') &&
                          find_invalid_utf8(name) == npos && printable(name) == name;
    if (is_plain && format_of(name)) files[formatted("in/{}", name)] = part.substr(name.size());
  }
  const MemoryFiles memory(files);
  Workspace workspace(memory);
  Report report;
  perform(*find_operation("init"), workspace, {.inputs = {"in"}, .name = "g"}, report);
  check_printing(report);
  for (const Diagnostic& diagnostic : report.sorted())
    promise(diagnostic.code != codes::bad_schema.name,
            "init wrote a bad schema: " + diagnostic.message);
}

// The input is a mod for a game that has had renames. Its first byte tells YAML from JSON.
void fuzz_fix(std::string_view input) {
  static const SharedBaseline crypt = loaded({.baseline = RULEPACK_SOURCE_DIR "/data/crypt/1.4"});
  const std::string name = input.starts_with('{') ? "mod.json" : "mod.yaml";
  const Options options{.inputs = {name}, .loaded = crypt};
  const auto stamp_of = [&](const FilesInMemory& files) {
    const MemoryFiles memory(files);
    Report report;
    const auto stack = Workspace(memory).stack(options, report);
    check_printing(report);
    return report.failed() ? "" : stack->stamp().text();
  };
  const FilesInMemory files{{name, std::string(input)}};
  const std::string before = stamp_of(files);
  const Fixes fixes = safe_fixes(MemoryFiles(files), options, {&options.inputs, 1});
  promise(fixes.files.empty() || before.empty() || stamp_of(fixes.files) == before,
          "a safe fix changed the rules");
}

void fuzz_save(std::string_view input) {
  const std::string stamps = scan_save(input, "").outermost_stamps();
  Report report;
  if (const auto stamp = Stamp::find(stamps)) mods_listed_in(stamps, *stamp, "", report);
  check_printing(report);
}

// All of a pack but its checksum, which is made to fit.
void fuzz_pack(std::string_view input) {
  const Hash checksum = Hash::of(input);
  const auto pack =
      Pack::adopt(std::string(input).append(checksum.bytes.begin(), checksum.bytes.end()));
  if (!pack) return;
  promise(static_cast<bool>(Stamp::find(pack->portable_stamp())), "a pack's stamp is unsound");
  promise(pack->mod_list().find_first_of(" \n") == npos, "a pack's list of mods is unsound");
  promise(pack->current_id("weapons", "sword").size() < input.size(), "an id outgrew its pack");
  promise(pack->file("art/goblin.png").value_or("").size() < input.size(),
          "a file outgrew its pack");
  const auto german = pack->in_language("de-AT");
  if (const auto rules = (german ? *german : *pack).rules<dungeon::Ruleset>();
      rules && rules->creatures()) {
    for (const dungeon::Creature* creature : *rules->creatures())
      promise(creature->name()->str().size() < input.size(), "a name outgrew its pack");
  }
  try {
    const Unpacked unpacked(*pack, "");
    Arena arena;
    comparison_html(
        {.match = Match::exact,
         .before = "",
         .after = "",
         .changes = compare_across_renames(own_game()->finished(), unpacked.ruleset(), arena),
         .rules = {own_game()->rules, unpacked.rules()}});
    pack_of(unpacked.ruleset(), pack->baseline_hash());
    inventory_of(*pack);
    in_language(unpacked, "de");
    unpacked.verify();
  } catch (const Failure& failure) {
    promise(failure.is(codes::bad_pack), "a damaged pack gave another error");
  }
}

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
  static constexpr std::array<FuzzTarget, 21> targets{{
      {"schema", fuzz_schema},
      {"po", fuzz_po},
      {"edit", fuzz_edit},
      {"init", fuzz_init},
      {"check", fuzz_check},
      {"xlsx", fuzz_xlsx},
      {"lsp", fuzz_lsp},
      {"save", fuzz_save},
      {"fix", fuzz_fix},
      {"uniques", fuzz_uniques},
      {"fbs", fuzz_fbs},
      {"version", fuzz_version},
      {"zip", [](std::string_view input) { fuzz_mod("mod.zip", input); }},
      {"sheet",
       [](std::string_view input) {
         fuzz_mod(contains(input, "creatures") ? "creatures.csv" : "units.csv", input);
       }},
      {"chat_json", [](std::string_view input) { fuzz_mod("mod.json", input); }},
      {"gdx_json", fuzz_gdx_json},
      {"yaml", [](std::string_view input) { fuzz_mod("mod.yaml", input); }},
      {"link", [](std::string_view input) { fuzz_mod("<link>", "https://" + std::string(input)); }},
      {"brief", fuzz_brief},
      {"stamp", fuzz_stamp},
      {"pack", fuzz_pack},
  }};
  return targets;
}

}  // namespace rulepack::testing
