#include "compiler/infer/words.h"

#include <algorithm>
#include <array>

#include "compiler/base/text.h"

namespace rulepack::compiler::infer {
namespace {

// The endings of plurals, each with that of its singular. The first that fits is taken.
constexpr std::array<std::pair<std::string_view, std::string_view>, 27> plural_endings{{
    {"children", "child"},  {"people", "person"},  {"indices", "index"},
    {"species", "species"}, {"series", "series"},  {"zombies", "zombie"},
    {"movies", "movie"},    {"cookies", "cookie"}, {"bonuses", "bonus"},
    {"statuses", "status"}, {"aliases", "alias"},  {"alias", "alias"},
    {"atlas", "atlas"},     {"heroes", "hero"},    {"axes", "axe"},
    {"lves", "lf"},         {"ies", "y"},          {"sses", "ss"},
    {"shes", "sh"},         {"ches", "ch"},        {"xes", "x"},
    {"ss", "ss"},           {"us", "us"},          {"is", "is"},
    {"ics", "ics"},         {"pos", "pos"},        {"s", ""},
}};

// Dégâts gives Degats.
std::string without_accents(std::string_view name) {
  constexpr char32_t first = U'À';
  constexpr std::string_view plain_letters =
      "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTsaaaaaaaceeeeiiiidnooooo ouuuuyty"
      "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHh  IiIiIiIiIiIiJjKk LlLlLlL"
      "lLlNnNnNn   OoOoOoOoRrRrRrSsSsSsSsTtTt  UuUuUuUuUuUuWwYyYZzZzZzs";
  std::string plain;
  for (std::size_t at = 0; at < name.size(); at += code_point_at(name, at).size) {
    const auto [c, size] = code_point_at(name, at);
    plain += c >= first && c - first < plain_letters.size() ? plain_letters.substr(c - first, 1)
                                                            : name.substr(at, size);
  }
  return plain;
}

}  // namespace

Words words_in(std::string_view written) {
  const std::string name = without_accents(written);
  Words words;
  std::size_t letters = 0;
  char last = ' ';
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    if (!is_ascii(c) || c == '\'') continue;
    const bool ends_acronym = is_capital(last) && at + 1 < name.size() && is_letter(name[at + 1]) &&
                              !is_capital(name[at + 1]) && name.substr(at + 1) != "s";
    const bool is_inside = is_letter(last) || is_digit(last);
    if (is_letter(c) || is_digit(c)) {
      if (!is_inside || (is_capital(c) && (!is_capital(last) || ends_acronym)))
        words.emplace_back();
      words.back() += folded({&c, 1});
      ++letters;
    }
    last = c;
  }
  const auto foreign = static_cast<std::size_t>(
      std::ranges::count_if(name, [](char c) { return !is_ascii(c) && !is_continuation(c); }));
  return foreign > letters ? Words() : words;
}

bool is_identifier(std::string_view name) {
  return !name.empty() && name.size() <= 200 && !is_digit(name.front()) &&
         std::ranges::all_of(name, is_name_character);
}

std::string snake_case(const Words& words) {
  std::string name;
  for (const std::string& word : words) name.append(name.empty() ? "" : "_").append(word);
  return name;
}

std::string pascal_case(const Words& words) {
  std::string name;
  for (std::string word : words) {
    if (is_letter(word.front())) word.front() = static_cast<char>(word.front() - 'a' + 'A');
    name += word;
  }
  return name;
}

Words singular(Words words) {
  if (words.empty() || words.back().size() < 3) return words;
  std::string& word = words.back();
  for (const auto& [of_many, of_one] : plural_endings) {
    if (!word.ends_with(of_many)) continue;
    word.replace(word.size() - of_many.size(), of_many.size(), of_one);
    break;
  }
  return words;
}

std::string plural(std::string_view name) {
  const bool is_regular = !name.empty() && contains("bcdefgklmnprtw", name.substr(name.size() - 1));
  return std::string(name) + (is_regular ? "s" : "");
}

bool is_plural(std::string_view name) {
  return singular(words_in(name)) != words_in(name);
}

Words common_start(const Words& a, const Words& b) {
  return {a.begin(), std::ranges::mismatch(a, b).in1};
}

Words common_end(const Words& a, const Words& b) {
  return {std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first.base(), a.end()};
}

}  // namespace rulepack::compiler::infer
