#include "compiler/games/unciv/unciv.h"

#include "compiler/games/unciv/checks.h"
#include "compiler/games/unciv/merge.h"
#include "compiler/games/unciv/unique_list.h"
#include "compiler/games/unciv/writer.h"

namespace rulepack::compiler::unciv {
namespace {

class FolderFormat final : public Format {
 public:
  bool is_baseline(const Input& input) const override { return is_mod_folder(input); }

  void read_baseline(const Input& input, Ruleset& ruleset, Arena& arena,
                     Report& report) const override {
    const Type& root = *ruleset.schema->root;
    const Folder folder = read_folder(input, root, from_baseline, arena, report);
    ruleset.rules = base_ruleset_on(arena.blank(root), folder, arena, report);
    ruleset.files = folder.files;
    ruleset.name = folder.name;
  }

  Claim is_mod(const Input& input) const override {
    if (!is_mod_folder(input)) return Claim::no;
    const std::string inner = join_path(input.path, "jsons");
    const bool has_rules =
        input.files->is_folder(inner) && is_mod_folder(folder_input(*input.files, inner));
    return has_rules ? Claim::yes : Claim::maybe;
  }

  Mod read_mod(const Input& input, Origin origin, const Value& before, Arena& arena,
               Report& report) const override {
    const Folder folder = read_folder(input, before.type(), origin, arena, report);
    check_options(folder, report);
    Mod mod{.title = {folder.name, {}, {}},
            .files = folder.files,
            .is_foundation = folder.is_base,
            .is_complete = folder.is_complete,
            .is_native = true};
    if (!folder.is_base) {
      mod.edits = extension_edits(before, folder, arena, report);
    } else if (origin > 0) {
      report.add(ignored_file, folder.base_flag, {},
                 "the game skips a base ruleset that is not the first mod; put it first");
    } else {
      const Value base = base_ruleset_on(before, folder, arena, report);
      for (const Field& field : base.type().fields)
        mod.edits.push_back({{field.name}, base.fields()[field.index]});
    }
    return mod;
  }

  std::optional<Path> part_in(std::string_view file, const Type& root) const override {
    if (!file.ends_with(".json")) return std::nullopt;
    if (file_name(folder_of(file)) == "TileSets")
      return Path{"tileSets", std::string(stem_of(file))};
    const auto field = std::ranges::find(root.fields, stem_of(file), file_stem);
    if (field == root.fields.end()) return std::nullopt;
    return Path{field->name == "policies" ? "policyBranches" : field->name};
  }

  // An entry is written whole, and the game has defaults for the fields that it lacks.
  bool fills_in(const Path& field) const override { return field.size() == 3; }

  bool writes_mods() const override { return true; }

  FilesInMemory write_mod(const Value& before, const Value& after,
                          bool is_foundation) const override {
    return write_folder(before, after, is_foundation);
  }
};

class UncivRules final : public GameRules {
 public:
  Value finish(std::span<const Value> merged, Arena& arena) const override {
    return with_building_costs(merged.back(), arena);
  }

  void check(const Validation& validation, Report& report) const override {
    const Checker checker(validation, report);
    check_map(checker);
    check_ruins(checker);
    check_units(checker);
    check_civilization(checker);
    check_setup(checker);
    check_uniques(checker, dynamic_cast<const UniqueList*>(validation.phrasebook));
  }

  // The name is the text in the innermost brackets: "Library" in "Gain a free [Library]".
  std::string_view name_at(std::string_view text, std::size_t offset) const override {
    const std::size_t open = text.substr(0, offset).find_last_of("[]{}");
    const std::size_t close = text.find_first_of("[]{}", offset);
    const bool is_inside = open != npos && close != npos && contains("[{", text.substr(open, 1));
    return is_inside ? text.substr(open + 1, close - open - 1) : text;
  }

  std::shared_ptr<const Phrasebook> read_phrasebook(const SourceFile& file) const override {
    return std::make_shared<UniqueList>(file);
  }
};

}  // namespace

const Game& game() {
  static const FolderFormat format;
  static const UncivRules rules;
  static constexpr std::array own_codes{
      game_refuses, game_warns,   ignored_key,   ignored_file,   overwritten,      misread_value,
      old_spelling, bad_brackets, unfilled_slot, unknown_unique, misplaced_unique, bad_parameter};
  static const Game instance{
      .id = "unciv",
      .format = &format,
      .rules = &rules,
      .codes = own_codes,
      .baseline_advice =
          R"(the game's own ruleset folder (such as "Unciv/android/assets/jsons/Civ V - Gods & Kings"))",
      .has_foreign_baseline = true,
      .phrasebook_path = "docs/Modders/uniques.md",
      .unchecked_phrases =
          "Uniques were not checked; give the game's docs/Modders/uniques.md with --uniques"};
  return instance;
}

}  // namespace rulepack::compiler::unciv
