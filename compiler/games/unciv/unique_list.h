// The game's list of uniques, read from its uniques.md.
#pragma once

#include <unordered_map>

#include "compiler/games/unciv/parameters.h"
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
  // Throws Failure if the file lists no uniques.
  explicit UniqueList(const SourceFile& file);

  // Returns null if the game has no unique of that form.
  const UniqueType* find(const std::string& form) const;
  std::span<const UniqueType> types() const { return types_; }

  // These two are defined in unique_help.cpp.
  std::optional<Offers> complete(const Value& rules, const Path& list, std::string_view text,
                                 std::size_t cursor) const override;
  std::string explain(const Value& rules, const Path& list, std::string_view text,
                      std::size_t cursor) const override;

 private:
  std::vector<UniqueType> types_;
  std::unordered_map<std::string, std::size_t> by_form_;
};

}  // namespace rulepack::compiler::unciv
