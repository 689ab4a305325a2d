// What each type of parameter accepts in one ruleset.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "compiler/games/unciv/parameters.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler::unciv {

// The part of a parameter that is invalid, and the slot that it was meant for.
struct Misfit {
  Strictness strictness;
  std::string_view part;
  const Slot* slot;
};

// Each type's words are cached on first use, so this class is not thread-safe.
class Vocabulary {
 public:
  explicit Vocabulary(const Value& rules) : rules_(rules) {}

  // A tag is a unique that the game does not know. Any filter accepts it.
  void add_tag(std::string_view form) { tags_.insert(form); }

  // Returns nothing if the parameter fits. The slot must outlive the result.
  std::optional<Misfit> misfit(const Slot& slot, std::string_view parameter);
  bool knows(const ParameterType& type, std::string_view word);
  // The words to suggest for a slot: the game's keywords, then the ruleset's names and tags.
  std::vector<std::string_view> words_of(const Slot& slot);

 private:
  struct Words {
    std::vector<std::string_view> in_order;
    std::unordered_set<std::string_view> set;
    Slot includes;
  };

  const Words& own_words(const ParameterType& type);
  void gather(std::string_view source, std::vector<std::string_view>& words);
  std::optional<Misfit> misfit(const ParameterType& type, const Slot& slot, std::string_view text);

  const Value& rules_;
  std::unordered_set<std::string_view> tags_;
  std::unordered_map<const ParameterType*, Words> words_;
  std::deque<std::string> generated_;  // Owns the words that are not views of the rules.
};

}  // namespace rulepack::compiler::unciv
