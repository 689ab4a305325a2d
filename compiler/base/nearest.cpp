#include "compiler/base/nearest.h"

#include <array>
#include <numeric>
#include <span>

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t longest_word = 64;

bool is_punctuation(char c) {
  return is_ascii(c) && !is_letter(c) && !is_digit(c);
}

// Splits a name into lower-case words: "antiTank gun2" gives anti, tank, gun and 2.
std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : name) {
    const bool starts_word = is_punctuation(last) || is_digit(c) != is_digit(last) ||
                             (is_capital(c) && !is_capital(last));
    last = c;
    if (is_punctuation(c)) continue;
    if (starts_word) words.emplace_back();
    words.back() += c;
  }
  for (std::string& word : words) word = folded(word);
  return words;
}

std::u32string letters_of(std::span<const std::string> words) {
  std::u32string letters;
  for (const std::string& word : words) {
    for (std::size_t at = 0; at < word.size(); at += code_point_at(word, at).size)
      letters += code_point_at(word, at).value;
  }
  return letters;
}

// Insertions, deletions, replacements and swaps of neighbours each count one.
std::size_t edit_distance(std::u32string_view a, std::u32string_view b) {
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

std::optional<std::size_t> typos_between(std::string_view written, std::string_view known) {
  const auto letter_count = [](std::string_view name) {
    return std::ranges::count_if(name,
                                 [](char c) { return !is_punctuation(c) && !is_continuation(c); });
  };
  if (std::abs(letter_count(written) - letter_count(known)) > 2) return std::nullopt;
  const std::vector<std::string> written_words = words_in(written);
  const std::vector<std::string> known_words = words_in(known);
  std::span<const std::string> a = written_words;
  std::span<const std::string> b = known_words;
  if (a.empty() || b.empty()) return std::nullopt;
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b = b.subspan(1)) a = a.subspan(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b = b.first(b.size() - 1))
    a = a.first(a.size() - 1);

  const std::u32string mine = letters_of(a);
  const std::u32string theirs = letters_of(b);
  if (mine == theirs) return 0;
  const auto is_number = [](std::span<const std::string> words) {
    return words.size() == 1 && is_digit(words.front().front());
  };
  const std::size_t longer = std::max(mine.size(), theirs.size());
  if (a.empty() || b.empty() || longer < 3 || longer > longest_word ||
      (is_number(a) && is_number(b)))
    return std::nullopt;
  const std::size_t typos = edit_distance(mine, theirs);
  // Two typos are accepted only in a long word whose first letter is right.
  const std::size_t most = longer >= 8 && mine.front() == theirs.front() ? 2 : 1;
  return typos <= most ? std::optional(typos) : std::nullopt;
}

}  // namespace rulepack::compiler
