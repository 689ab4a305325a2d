// Finds the known name that a misspelt one was meant to be.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace rulepack::compiler {

class Speller {
 public:
  // The nearest of the candidates' names, or "" if none is close. Case and punctuation do not
  // count.
  template <typename Candidates, typename Name = std::identity>
  std::string nearest(std::string_view written, const Candidates& candidates, Name name = {}) {
    if (comparisons_left_ <= 0) return {};
    Search search(written);
    for (const auto& candidate : candidates) {
      search.consider(std::invoke(name, candidate));
      --comparisons_left_;
    }
    return std::move(search.best);
  }

 private:
  struct Search {
    explicit Search(std::string_view written);
    void consider(std::string_view candidate);

    std::string word;
    std::size_t best_distance;
    std::string best;
  };

  // Many faults against many names would take quadratic time. Past this, faults get no suggestion.
  long comparisons_left_ = 200'000;
};

}  // namespace rulepack::compiler
