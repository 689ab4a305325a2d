#include "compiler/games/unciv/unciv.h"

#include "compiler/games/unciv/checks.h"
#include "compiler/games/unciv/merge.h"

namespace rulepack::compiler::unciv {
namespace {

class Unciv final : public Game {
 public:
  bool is_own_baseline(const std::string& path) const override { return is_mod_folder(path); }

  void read_baseline(const std::string& path, Ruleset& ruleset, Report& report) const override {
    const Type& root = *ruleset.schema->root;
    const Folder folder = read_folder(path, root, SourceFile::baseline, report);
    ruleset.rules = found_on(root.blank(), folder, report);
    ruleset.files = folder.files;
  }

  bool is_own_mod(const std::string& path) const override { return is_mod_folder(path); }

  Mod read_mod(const std::string& path, int index, const Value& before,
               Report& report) const override {
    const Folder folder = read_folder(path, before.type(), index, report);
    check_options(folder, report);
    Mod mod{{folder.name, {}, {}}, {}, folder.files, folder.is_base, folder.is_whole, true};
    if (!folder.is_base) {
      mod.edits = extension_edits(before, folder, report);
    } else if (index > 0) {
      report.add(ignored_file, folder.base_flag, "",
                 "the game skips a base ruleset that is not the first mod; put it first");
    } else {
      const Value founded = found_on(before, folder, report);
      for (const Field& field : founded.type().fields)
        mod.edits.push_back({{field.name}, founded.fields()[field.index]});
    }
    return mod;
  }

  std::string_view baseline_advice() const override {
    return R"(the game's own ruleset folder, such as "Unciv/android/assets/jsons/Civ V - Gods & Kings")";
  }

  bool has_foreign_baseline() const override { return true; }

  Value finish(std::span<const Value> states) const override {
    return with_building_costs(states.back());
  }

  void check(const Value& /*baseline*/, const Value& rules, Report& report) const override {
    const Checker checker(rules, report);
    check_map(checker);
    check_civilization(checker);
    check_setup(checker);
    check_uniques(checker);
  }

  std::span<const Code> codes() const override {
    static constexpr std::array all{game_refuses, game_warns,   ignored_key,
                                    ignored_file, overwritten,  misread_value,
                                    old_spelling, bad_brackets, unfilled_slot};
    return all;
  }
};

}  // namespace

const Game& game() {
  static const Unciv instance;
  return instance;
}

}  // namespace rulepack::compiler::unciv
