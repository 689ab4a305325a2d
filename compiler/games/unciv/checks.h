// The game's own checks of a whole ruleset, with the source locations that the game omits. A
// reference that must always resolve is a `ref` attribute in the schema instead.
#pragma once

#include <functional>
#include <unordered_set>

#include "compiler/games/unciv/folder.h"
#include "compiler/games/unciv/unciv.h"
#include "compiler/games/unciv/uniques.h"

namespace rulepack::compiler::unciv {

class UniqueList;

class Checker {
 public:
  Checker(const Validation& validation, Report& report);

  const Value& baseline() const { return validation_.baseline; }
  const Value& rules() const { return rules_; }
  Report& report() const { return report_; }

  // Whether a base ruleset replaces the baseline.
  bool has_foundation() const { return compiler::has_foundation(validation_.mods); }
  // The name of the baseline or mod that a filter such as "*Kings*" matches, other than `except`.
  std::optional<std::string> mod_matching(std::string_view filter,
                                          std::optional<Origin> except = {}) const;

  // Whether a `Suppress warning` unique silences a warning about the entry or one of its uniques.
  // In ModOptions, that unique quotes the game's message. `topic` is a keyword of that message.
  bool is_suppressed(const Value& entry, std::string_view name, std::string_view topic,
                     std::string_view unique = {}) const;
  // Whether an error has already been reported at that value.
  bool has_refused(const Value& part) const { return refused_.contains(&part); }

  // The entry that is being checked.
  struct Subject {
    const Checker& checker;
    std::string_view section;
    std::string_view name;
    const Value& entry;

    const Value& operator[](std::string_view field) const { return entry[field]; }
    double number(std::string_view field) const { return entry[field].number(); }

    // The message is the field's path followed by `problem`. It points at `part` if given, else at
    // the field, else at the entry.
    void report(const Code& code, std::string_view field, std::string_view problem,
                const Value* part = nullptr, Hints hints = {}) const;
    void refuse_if(bool is_wrong, std::string_view field, std::string_view problem) const {
      if (is_wrong) report(game_refuses, field, problem);
    }
    void warn_if(bool is_wrong, std::string_view field, std::string_view problem) const {
      if (is_wrong) report(game_warns, field, problem);
    }
    void refuse_below(int least, std::string_view field) const;
    // Checks that each name in the field is an id in the section `target`, or one of `others`. The
    // field may be a text, a list of texts, or a map whose keys are the names.
    void expect_names(const Code& code, std::string_view field, std::string_view target,
                      std::initializer_list<std::string_view> others = {}) const;
    // Checks one name. `id` is the text of `part`, a view into that text, or the key of `part`.
    void expect_name(const Code& code, std::string_view field, const Value& part,
                     std::string_view id, std::string_view target) const;
  };

  template <typename Check>
  void for_each(std::string_view section, Check check) const {
    for (const Entry& entry : rules_[section].entries())
      check(Subject{*this, section, entry.id, entry.value});
  }

  template <typename Test>
  bool any(std::string_view section, Test test) const {
    return std::ranges::any_of(rules_[section].entries(), test, &Entry::value);
  }

  // Reports a problem with a section as a whole.
  void report_section(const Code& code, std::string_view section, std::string message) const;
  // Reports each prerequisite that closes a loop.
  void check_loops(std::string_view section, const Code& code) const;
  // Reports entries that share a cell of a grid, such as the tech tree. `cell_of` returns "" for an
  // entry with no cell.
  void refuse_shared_cells(std::string_view section,
                           const std::function<std::string(const Value&)>& cell_of) const;

 private:
  const Validation& validation_;
  const Value& rules_;
  Report& report_;
  std::vector<std::string> suppressions_;  // The filters in ModOptions, in lower case.
  mutable std::unordered_set<const Value*> refused_;
};

using Subject = Checker::Subject;

std::string cell_at(const Value& row, const Value& column);

void check_map(const Checker& checker);           // Terrains, improvements, tilesets.
void check_ruins(const Checker& checker);         // Rewards, and their notifications.
void check_units(const Checker& checker);         // Buildings, units, promotions.
void check_civilization(const Checker& checker);  // Techs, policies, nations, beliefs.
void check_setup(const Checker& checker);         // Eras, speeds, difficulties, victories, options.
// Without the game's list, this checks only brackets. Call it last, since it skips uniques that
// already have an error.
void check_uniques(const Checker& checker, const UniqueList* list);

bool has_ruin_sites(const Checker& checker);

// Implements GameRules::belongs_on.
bool belongs_on(const Validation& merged, std::string_view ruleset);

// Checks one mod's ModOptions, before merging.
void check_options(const Folder& folder, Report& report);

}  // namespace rulepack::compiler::unciv
