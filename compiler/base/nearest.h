// Finds the known name that a misspelt one was meant to be. A suggestion that could change the
// meaning is worse than none, so only likely typos count.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace rulepack::compiler {

// Counts the typos between two names, or returns nothing if they are different names. Case,
// punctuation and shared words are ignored, so "upgradesFrom" is not a typo for "upgradesTo", nor
// "posX" for "posY", nor "tier2" for "tier3".
std::optional<std::size_t> typos_between(std::string_view written, std::string_view known);

class Speller {
 public:
  // Many errors against many names would take quadratic time, so suggestions stop after this many
  // comparisons.
  explicit Speller(long comparisons) : comparisons_left_(comparisons) {}
  Speller() = default;

  // The nearest of the candidates' names, or "" if none is near.
  template <typename Candidates, typename Name = std::identity>
  std::string nearest(std::string_view written, const Candidates& candidates, Name name = {}) {
    if (comparisons_left_ <= 0) return {};
    std::string best;
    std::size_t fewest = written.size() + 1;
    for (const auto& candidate : candidates) {
      const auto& known = std::invoke(name, candidate);
      const std::size_t typos = typos_between(written, known).value_or(fewest);
      if (typos < fewest) {
        fewest = typos;
        best = known;
      }
      --comparisons_left_;
    }
    return best;
  }

 private:
  long comparisons_left_ = 200'000;
};

}  // namespace rulepack::compiler
