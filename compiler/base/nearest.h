// Finds the known name that a misspelt one was meant to be. A suggestion that could change the
// meaning is worse than none, so only slips of the fingers count.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace rulepack::compiler {

// How many slips lead from one name to the other, or nothing if they are different names. Case and
// punctuation do not count. Words that the two share do not make the rest any nearer, so
// "upgradesFrom" is no slip for "upgradesTo", nor "posX" for "posY", nor "tier2" for "tier3".
std::optional<std::size_t> typos_between(std::string_view written, std::string_view known);

class Speller {
 public:
  // Many faults against many names would take quadratic time. Past this many comparisons, faults
  // get no suggestion.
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
      if (const std::size_t slips = typos_between(written, known).value_or(fewest);
          slips < fewest) {
        fewest = slips;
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
