#include "tests/fuzz/targets.h"

#include "compiler/check/exact.h"
#include "compiler/driver/convert.h"
#include "compiler/games/tessera4x/brief.h"
#include "compiler/games/unciv/merge.h"
#include "compiler/games/unciv/sections.h"
#include "compiler/merge/apply.h"
#include "compiler/pack/writer.h"
#include "compiler/read/reader.h"
#include "compiler/write/comparison.h"
#include "dungeon_generated.h"

namespace rulepack::testing {
namespace {

using namespace compiler;

void promise(bool kept, const std::string& what) {
  if (!kept) throw std::logic_error(what);
}

Baseline loaded(const BaselineChoice& choice) {
  Report report;
  auto baseline = load_baseline(choice, {}, report);
  promise(baseline.has_value(), "an example baseline does not load");
  return std::move(*baseline);
}

const Baseline& tessera() {
  static const Baseline baseline = loaded({});
  return baseline;
}

const Baseline& own_game() {
  static const Baseline baseline = loaded({RULEPACK_SOURCE_DIR "/data/dungeon/dungeon.fbs",
                                           RULEPACK_SOURCE_DIR "/data/dungeon/baseline.yaml"});
  return baseline;
}

const Baseline& islets() {
  static const Baseline baseline = loaded({"", RULEPACK_SOURCE_DIR "/data/unciv/Islets"});
  return baseline;
}

void check_printing(const Report& report) {
  for (const Diagnostic& diagnostic : report.sorted()) {
    const std::string text = to_text(diagnostic);
    promise(find_invalid_utf8(text) == npos && !contains(text, "\x1b"),
            "a diagnostic is not safe to print");
  }
}

void check_packing(const Baseline& baseline, const Value& rules) {
  const std::array states{baseline.rules, rules};
  const Unpacked unpacked(write_pack({baseline.schema(), baseline.hash, states}), "");
  unpacked.verify();
  promise(unpacked.rules() == rules, "a pack does not hold the rules it was made of");
}

void fuzz_mod(const std::string& name, std::string_view input) {
  Report report;
  const ModInput mod{name, false, read_source(name, std::string(input), 0, report)};
  promise(mod.source || report.error_count() > 0, "a mod was refused in silence");
  const Baseline& baseline = contains(input, "creatures") ? own_game() : tessera();
  const Stack stack = merge_stack(baseline, {&mod, 1}, report);
  check_printing(report);
  if (report.error_count() > 0) return;
  check_packing(baseline, stack.rules());
  convert_stack(stack, ModForm::yaml);  // It throws unless the text reads back the same.
}

// The first line names the file that the rest stands for.
void fuzz_gdx_json(std::string_view input) {
  const Type& root = *islets().schema().root;
  const std::string_view name = input.substr(0, input.find('\n'));
  const auto named = std::ranges::find(root.fields, folded(name),
                                       [](const Field& each) { return folded(each.name); });
  const Field& field = named == root.fields.end() ? *root.field("tileSets") : *named;
  Report report;
  const auto source =
      read_gdx_json(std::make_shared<const SourceFile>(
                        "", with_invalid_utf8_replaced(input.substr(name.size())), 0),
                    report);
  if (source && field.name != "policyBranches") {
    unciv::Binder binder(report);
    unciv::Folder folder;
    if (field.name != "tileSets") {
      unciv::read_rule_file(root, field, source->root, binder, folder);
    } else if (const Value config = unciv::read_tile_set(root, "Atoll", source->root, binder)) {
      folder.sections["tileSets"].push_back({"Atoll", config});
    }
    const Value merged =
        apply_edits(islets().unfinished.rules,
                    unciv::extension_edits(islets().unfinished.rules, folder, report));
    const Value rules = islets().game->finish({&merged, 1});
    islets().game->check(islets().rules, rules, report);
    if (report.error_count() == 0) check_packing(islets(), rules);
  }
  check_printing(report);
}

void fuzz_brief(std::string_view input) {
  Report report;
  Ruleset ruleset{tessera().unfinished.schema, {}};
  if (const SharedFile file = decode_text("", std::string(input), SourceFile::baseline, report))
    tessera4x::read_brief(file, ruleset, report);
  check_printing(report);
  if (report.error_count() == 0) check_packing(tessera(), ruleset.rules);
}

// A save, or a patch without its base64url.
void fuzz_stamp(std::string_view input) {
  const auto stamp = Stamp::find(input);
  if (stamp)
    promise(Stamp::find(stamp->text())->patch == stamp->patch, "a stamp does not read back");
  Value rules;
  try {
    rules = patch_document(own_game().rules, stamp ? stamp->patch : input);
  } catch (const Misfit&) {
    return;
  }
  check_packing(own_game(), rules);
}

// All of a pack but its checksum, which is made to fit.
void fuzz_pack(std::string_view input) {
  const Hash checksum = Hash::of(input);
  const auto pack =
      Pack::adopt(std::string(input).append(checksum.bytes.begin(), checksum.bytes.end()));
  if (!pack) return;
  promise(static_cast<bool>(Stamp::find(pack->portable_stamp())), "a pack's stamp is unsound");
  if (const auto rules = pack->rules<dungeon::Ruleset>(); rules && rules->creatures()) {
    for (const dungeon::Creature* creature : *rules->creatures())
      promise(creature->name()->str().size() < input.size(), "a name outgrew its pack");
  }
  try {
    const Unpacked unpacked(*pack, "");
    comparison_html({Match::exact, "", "", diff(own_game().rules, unpacked.rules())});
    write_pack({*unpacked.ruleset().schema, pack->baseline_hash(), {&unpacked.rules(), 1}});
    unpacked.verify();
  } catch (const Failure& failure) {
    promise(failure.code().name == codes::bad_pack.name, "a damaged pack gave another error");
  }
}

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
  static constexpr std::array<FuzzTarget, 7> targets{{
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
