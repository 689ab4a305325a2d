#include "compiler/base/nearest.h"

#include <array>
#include <numeric>

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t longest_word = 64;

std::string letters_of(std::string_view name) {
  std::string letters = folded(name.substr(0, longest_word));
  std::erase_if(letters, [](char c) { return is_ascii(c) && !is_letter(c) && !is_digit(c); });
  letters.resize(std::min(letters.size(), longest_word));
  return letters;
}

// Insertions, deletions, replacements and swaps of neighbours each count one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, longest_word + 1>, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

// Distances are doubled, to leave room for "one name holds the other" just behind every typo.
Speller::Search::Search(std::string_view written)
    : word(letters_of(written)), best_distance(2 * std::max<std::size_t>(1, word.size() / 3) + 2) {}

void Speller::Search::consider(std::string_view candidate) {
  const std::string known = letters_of(candidate);
  const auto [shorter, longer] = word.size() < known.size()
                                     ? std::pair<std::string_view, std::string_view>(word, known)
                                     : std::pair<std::string_view, std::string_view>(known, word);
  std::size_t distance = best_distance;
  if (2 * (longer.size() - shorter.size()) < best_distance)
    distance = 2 * edit_distance(word, known);
  if (best.empty() && shorter.size() >= 4 && contains(longer, shorter)) {
    distance = std::min(distance, best_distance - 1);
  }
  if (distance < best_distance) {
    best_distance = distance;
    best = candidate;
  }
}

}  // namespace rulepack::compiler
