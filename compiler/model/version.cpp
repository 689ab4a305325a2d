#include "compiler/model/version.h"

#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

struct Version {
  std::vector<std::string_view> numbers;
  std::vector<std::string_view> prerelease;
};

bool is_label(std::string_view part) {
  return !part.empty() &&
         std::ranges::all_of(part, [](char c) { return is_letter(c) || is_digit(c) || c == '-'; });
}

std::optional<Version> parse_version(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  const std::size_t plus = text.find('+');
  if (plus != npos && !std::ranges::all_of(split(text.substr(plus + 1), "."), is_label))
    return std::nullopt;
  text = text.substr(0, plus);
  const std::size_t dash = text.find('-');
  Version version{split(text.substr(0, dash), "."), {}};
  if (dash != npos) version.prerelease = split(text.substr(dash + 1), ".");
  const bool is_valid = version.numbers.size() <= 4 &&
                        std::ranges::all_of(version.numbers, is_digits) &&
                        std::ranges::all_of(version.prerelease, is_label);
  return is_valid ? std::optional(version) : std::nullopt;
}

// Numbers compare by value, however long they are, and come before words.
int compare_parts(std::string_view a, std::string_view b) {
  if (is_digits(a) != is_digits(b)) return is_digits(a) ? -1 : 1;
  if (!is_digits(a)) return a.compare(b);
  a.remove_prefix(std::min(a.find_first_not_of('0'), a.size()));
  b.remove_prefix(std::min(b.find_first_not_of('0'), b.size()));
  return a.size() == b.size() ? a.compare(b) : a.size() < b.size() ? -1 : 1;
}

int compare_numbers(const Version& a, const Version& b, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const int order = compare_parts(i < a.numbers.size() ? a.numbers[i] : "0",
                                    i < b.numbers.size() ? b.numbers[i] : "0");
    if (order != 0) return order;
  }
  return 0;
}

int compare_versions(const Version& a, const Version& b) {
  if (const int order = compare_numbers(a, b, 4); order != 0) return order;
  if (a.prerelease.empty() != b.prerelease.empty()) return a.prerelease.empty() ? 1 : -1;
  for (std::size_t i = 0; i < std::min(a.prerelease.size(), b.prerelease.size()); ++i) {
    if (const int order = compare_parts(a.prerelease[i], b.prerelease[i]); order != 0) return order;
  }
  return static_cast<int>(a.prerelease.size()) - static_cast<int>(b.prerelease.size());
}

bool holds(const Version& version, std::string_view relation, const Version& bound) {
  const int order = compare_versions(version, bound);
  // Whoever writes <2 does not want 2.0.0-beta.1, although that sorts before 2.
  if (relation == "<" && bound.prerelease.empty()) return compare_numbers(version, bound, 4) < 0;
  if (relation != "^" && relation != "~")
    return contains(relation.empty() ? "=" : relation, order < 0 ? "<" : order > 0 ? ">" : "=");
  // ~ fixes the first two numbers. ^ fixes every number up to the first that is not 0.
  std::size_t kept = 1;
  while (kept < bound.numbers.size() &&
         (relation == "~" ? kept < 2 : compare_parts(bound.numbers[kept - 1], "0") == 0))
    ++kept;
  return order >= 0 && compare_numbers(version, bound, kept) == 0;
}

}  // namespace

bool is_version(std::string_view text) {
  return parse_version(text).has_value();
}

std::optional<bool> is_in_range(std::string_view version, std::string_view range) {
  const auto take = [&range](std::size_t end) {
    const std::string_view part = take_prefix(range, end);
    range = trimmed(range);
    return part;
  };
  const auto own = parse_version(version);
  bool is_within = true;
  for (range = trimmed(range); !range.empty(); take(range.starts_with(',') ? 1 : 0)) {
    const std::string_view relation = take(range.find_first_not_of("<>=^~"));
    const std::string_view text = take(range.find_first_of(" ,"));
    if (relation.empty() && text == "*") continue;
    const auto bound = parse_version(text);
    if (!bound || !is_one_of(relation, {"", "=", ">", ">=", "<", "<=", "^", "~"}))
      return std::nullopt;
    is_within = is_within && own && holds(*own, relation, *bound);
  }
  return is_within;
}

}  // namespace rulepack::compiler
