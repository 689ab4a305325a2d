// The game's own checks of a whole ruleset, with the places that it does not give. References with
// no exceptions are `ref` attributes in the schema instead.
#pragma once

#include <functional>

#include "compiler/games/unciv/folder.h"
#include "compiler/games/unciv/unciv.h"
#include "compiler/games/unciv/uniques.h"

namespace rulepack::compiler::unciv {

class Checker {
 public:
  Checker(const Value& baseline, const Value& rules, Report& report)
      : baseline_(baseline), rules_(rules), report_(report) {}

  const Value& baseline() const { return baseline_; }

  const Value& rules() const { return rules_; }
  Report& report() const { return report_; }

  // One entry under check.
  struct Subject {
    const Checker& checker;
    std::string_view section;
    std::string_view name;
    const Value& entry;

    const Value& operator[](std::string_view field) const { return entry[field]; }
    double number(std::string_view field) const { return entry[field].number(); }

    // The message is the field's path and then the problem. It points at `part` of the field, else
    // at the field, else at the entry.
    void say(const Code& code, std::string_view field, std::string_view problem,
             const Value* part = nullptr, Hints hints = {}) const;
    void refuse_if(bool is_wrong, std::string_view field, std::string_view problem) const {
      if (is_wrong) say(game_refuses, field, problem);
    }
    void warn_if(bool is_wrong, std::string_view field, std::string_view problem) const {
      if (is_wrong) say(game_warns, field, problem);
    }
    // The field's text, each of its texts, or each of its keys is in that section or among
    // `others`.
    void expect_names(const Code& code, std::string_view field, std::string_view target,
                      std::initializer_list<std::string_view> others = {}) const;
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

  // For a fault that no one entry has.
  void say(const Code& code, std::string_view section, std::string message) const;
  // Two entries in one cell of a screen. `cell_of` gives "" for an entry that has none.
  void refuse_shared_cells(std::string_view section,
                           const std::function<std::string(const Value&)>& cell_of) const;

 private:
  const Value& baseline_;
  const Value& rules_;
  Report& report_;
};

using Subject = Checker::Subject;

void check_map(const Checker& checker);           // Terrains, improvements, ruins, tilesets.
void check_civilization(const Checker& checker);  // Techs, policies, buildings, units, nations.
void check_setup(const Checker& checker);         // Eras, speeds, difficulties, victories, options.
void check_uniques(const Checker& checker);       // Brackets, and ruins' notifications.

// What holds for each mod alone.
void check_options(const Folder& folder, Report& report);

}  // namespace rulepack::compiler::unciv
