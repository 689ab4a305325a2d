#include "compiler/games/unciv/unciv.h"

#include "compiler/games/unciv/atlases.h"
#include "compiler/games/unciv/binder.h"
#include "compiler/games/unciv/checks.h"
#include "compiler/games/unciv/layout.h"
#include "compiler/games/unciv/merge.h"
#include "compiler/games/unciv/unique_list.h"
#include "compiler/games/unciv/writer.h"
#include "compiler/merge/apply.h"

namespace rulepack::compiler::unciv {
namespace {

class FolderFormat final : public Format {
 public:
  bool is_baseline(const Input& input) const override { return is_mod_folder(input); }

  void read_baseline(const Input& input, Ruleset& ruleset, Arena& arena,
                     Report& report) const override {
    const Type& root = *ruleset.schema->root;
    const Folder folder = read_folder(input, root, from_baseline, arena, report);
    if (!folder.has_rules() && report.error_count() == 0) {
      throw Failure(
          codes::wrong_format, input.name,
          formatted("there are no rules here; give {} as the baseline", game().baseline_advice));
    }
    const Value start = start_of_base(arena.blank(root), folder, arena);
    ruleset.rules = apply_edits(start, extension_edits(start, folder, arena, report), arena);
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
            .is_native = true,
            .converted_from = folder.source,
            .beyond_rules = removals_beyond(before, folder)};
    if (!folder.is_base) {
      mod.edits = extension_edits(before, folder, arena, report);
    } else if (origin > 0) {
      report.add(ignored_file, folder.base_flag, {},
                 "the game skips a base ruleset that is not the first mod; put it first");
    } else {
      mod.start = start_of_base(before, folder, arena);
      mod.edits = extension_edits(mod.start, folder, arena, report);
    }
    return mod;
  }

  std::optional<Path> part_in(std::string_view file, const Type& root) const override {
    return unciv::part_in(file, root);
  }

  bool writes_mods() const override { return true; }

  FilesInMemory write_mod(const Value& before, const Value& after,
                          bool is_foundation) const override {
    return write_folder(before, after, is_foundation);
  }

  bool fills_in(const Type& entry, const Field& field) const override {
    return has_game_default(entry, field);
  }

  std::string explain_move(PathView entry) const override {
    const std::string& section = entry.front().key;
    if (section == "policies") return "";  // The game lays them out by row and column.
    if (section != "policyBranches")
      return formatted("the game lists {} in another order than the mod gives them", section);
    return formatted(
        "the game will show the branch {} last on its policy screen, since a mod can change a "
        "branch or its policies only by defining the whole branch again",
        in_quotes(entry.back().key));
  }

  std::vector<std::string> rule_files_in(const Input& folder, const Type& root) const override {
    return unciv::rule_files_in(folder, root);
  }

  bool is_asset(const Input& folder, std::string_view path) const override {
    return unciv::is_asset(folder, path);
  }

  void check_assets(const Input& folder, Report& report) const override {
    check_atlases(folder, report);
  }

  std::optional<std::string> joined_asset(std::string_view path, const std::string& earlier,
                                          const std::string& later) const override {
    return unciv::joined_asset(path, earlier, later);
  }

  std::string why_download_would_fail(const Input& folder,
                                      std::span<const std::string> added) const override {
    return unciv::why_download_would_fail(folder, added);
  }
};

class UncivRules final : public GameRules {
 public:
  Value finish(std::span<const Value> merged, Arena& arena) const override {
    return with_building_costs(merged.back(), arena);
  }

  bool is_unset(const Field& field, const Value& number) const override {
    if (is_one_of(field.name, {"strength", "rangedStrength", "religiousStrength"}))
      return number.number() == 0;
    return number.number() == -1 && number == field.default_value;
  }

  Value start_of_foundation(const Value& baseline, const std::function<bool(const Field&)>& has_own,
                            Arena& arena) const override {
    return start_of_base(baseline, has_own, arena);
  }

  bool belongs_on(const Validation& merged, std::string_view ruleset) const override {
    return unciv::belongs_on(merged, ruleset);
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

  std::shared_ptr<const Phrasebook> read_phrasebook(const Files& files,
                                                    const SourceFile& file) const override {
    return std::make_shared<UniqueList>(files, file);
  }

  std::string lack_of_phrasebook(std::string_view version) const override {
    return formatted(
        "Uniques were not checked; give the game's list with --uniques. {}\n  "
        "https://raw.githubusercontent.com/yairm210/Unciv/{}/{}",
        version.empty() ? "With the VERSION on the game's main menu, it is at"
                        : formatted("For version {}, it is at", version),
        version.empty() ? "VERSION" : version, UniqueList::path_in_checkout);
  }
};

}  // namespace

const Game& game() {
  static const FolderFormat format;
  static const UncivRules rules;
  static constexpr std::array own_codes{
      game_refuses,     game_warns,    ignored_key,   ignored_file,  overwritten,
      misread_value,    old_spelling,  bad_brackets,  unfilled_slot, unknown_unique,
      misplaced_unique, bad_parameter, retired_unique};
  static const Game instance{.id = "unciv",
                             .format = &format,
                             .rules = &rules,
                             .installation = &installation(),
                             .codes = own_codes,
                             .baseline_advice =
                                 "the game's Unciv.jar, its .apk, a checkout of its source, or the "
                                 "folder of a base ruleset",
                             .has_foreign_baseline = true,
                             .has_foundations = true,
                             .phrasebook_path = UniqueList::path_in_checkout};
  return instance;
}

}  // namespace rulepack::compiler::unciv
