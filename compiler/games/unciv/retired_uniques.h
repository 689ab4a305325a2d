// The uniques that the game has retired, and what a mod should say in place of each.
#pragma once

#include <unordered_map>

#include "compiler/games/unciv/kotlin_lists.h"
#include "compiler/games/unciv/uniques.h"

namespace rulepack::compiler::unciv {

// The part of a unique that is retired: its leading clause, or a modifier without its < >.
struct RetiredClause {
  std::string_view text;
  const Retirement* retirement;
};

class RetiredUniques {
 public:
  // Of two retirements with the same form, the later counts.
  void add(Retirement retirement);
  bool empty() const { return by_form_.empty(); }

  // Null unless a unique or modifier of that form is retired.
  const Retirement* find(const std::string& form) const;
  // The first part of the unique that is retired.
  std::optional<RetiredClause> clause_in(const Unique& unique) const;
  // Each way to write the whole unique with no retired part, with its parameters and modifiers
  // carried over. There are several where the game's list leaves a choice, and none where the list
  // gives no replacement that takes just those parameters.
  std::vector<std::string> successors_of(std::string_view text) const;

 private:
  std::unordered_map<std::string, Retirement> by_form_;
};

}  // namespace rulepack::compiler::unciv
