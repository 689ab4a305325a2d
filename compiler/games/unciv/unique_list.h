// The game's list of uniques, read from its uniques.md, and the retired ones from its source.
#pragma once

#include <unordered_map>

#include "compiler/games/unciv/parameters.h"
#include "compiler/games/unciv/retired_uniques.h"
#include "compiler/games/unciv/targets.h"
#include "compiler/plugin/game.h"

namespace rulepack::compiler::unciv {

struct UniqueType {
  std::string text;  // "Gain [amount] [stat]"
  std::string form;  // "Gain [] []"
  std::vector<Slot> slots = {};
  Targets targets = 0;
  std::string target_names = {};
  std::string help = {};
  bool takes_modifiers = true;
};

class UniqueList final : public Phrasebook {
 public:
  static constexpr std::string_view path_in_checkout = "docs/Modders/uniques.md";

  // Throws Failure if the file lists no uniques.
  UniqueList(const Files& files, const SourceFile& file);

  // Returns null if the game has no unique of that form.
  const UniqueType* find(const std::string& form) const;
  std::span<const UniqueType> types() const { return types_; }

  const RetiredUniques& retired() const { return retired_; }

  bool is_successor(std::string_view old, std::string_view now) const override;
  std::string caveat() const override;
  // These two are defined in unique_help.cpp.
  std::optional<Offers> complete(const Value& rules, const Path& list, std::string_view text,
                                 std::size_t cursor) const override;
  std::string explain(const Value& rules, const Path& list, std::string_view text,
                      std::size_t cursor) const override;

 private:
  void read_retired(const Files& files, const std::string& folder);

  std::vector<UniqueType> types_;
  std::unordered_map<std::string, std::size_t> by_form_;
  RetiredUniques retired_;
  std::size_t passed_over_ = 0;
};

}  // namespace rulepack::compiler::unciv
