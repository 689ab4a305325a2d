#include "compiler/write/comparison.h"

#include <cmath>

#include "compiler/base/compose.h"
#include "compiler/base/text.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

std::string markdown_text(std::string_view text) {
  std::string out;
  const std::string shown = printable(text);
  for (std::size_t at = 0; at < shown.size(); ++at) {
    const char c = shown[at];
    const bool makes_link = (c == ':' && !is_blank(shown[at + 1])) ||
                            (c == '.' && at >= 3 && folded(shown.substr(at - 3, 3)) == "www");
    if (makes_link || contains("\\`*_[]|~$", {&c, 1})) out += '\\';
    out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
    // No escape stops a forge from making a mention or a cross-reference, but a word joiner does.
    if (c == '@' || c == '#') out += "&#8288;";
  }
  return out;
}

}  // namespace

Verdict verdict_of(Match match) {
  switch (match) {
    case Match::exact: return {"Exact match", "the rules are the same"};
    case Match::same_gameplay:
      return {"Same gameplay", "only wording differs, so a save plays the same"};
    case Match::different_rules: return {"Different rules", "the game plays differently"};
    case Match::different_game: break;
  }
  return {"Different game", "the two have nothing to compare"};
}

std::vector<ChangeGroup> groups_of(const Comparison& comparison) {
  std::vector<ChangeGroup> groups{{"Gameplay", {}}, {"Wording", {}}};
  for (const Change& change : comparison.changes)
    groups[change.cosmetic ? 1 : 0].changes.push_back(&change);
  std::erase_if(groups, [](const ChangeGroup& group) { return group.changes.empty(); });
  return groups;
}

std::string cell_of(const Value& value) {
  if (!value) return "(none)";
  return value.kind() == Kind::text || value.kind() == Kind::enumeration ? std::string(value.text())
                                                                         : json_of(value);
}

std::string trend_of(const Change& change) {
  if (!change.before || !change.after || !change.before.type().is_number() ||
      !change.after.type().is_number())
    return "";
  const double before = change.before.number();
  const double after = change.after.number();
  if (before == 0) return (after > 0 ? "+" : "") + json_of(change.after);
  const double percent = 100 * (after - before) / std::abs(before);
  return std::abs(percent) < 1 ? compose("{:+.1g}%", percent) : compose("{:+.0f}%", percent);
}

std::string comparison_text(const Comparison& comparison) {
  std::string text = compose("{}: {}\nfrom {}\n  to {}\n", to_string(comparison.match),
                             verdict_of(comparison.match).meaning, printable(comparison.before),
                             printable(comparison.after));
  for (const ChangeGroup& group : groups_of(comparison)) {
    text += compose("\n{}\n", group.title);
    std::size_t width = 0;
    for (const Change* change : group.changes)
      width = std::clamp<std::size_t>(to_text(change->path).size(), width, 48);
    for (const Change* change : group.changes) {
      const auto side = [](const Value& value) {
        return value ? printable(json_of(value)) : cell_of(value);
      };
      const std::string path = printable(to_text(change->path));
      const std::string before = side(change->before);
      const std::string after = side(change->after);
      const std::string trend = trend_of(*change);
      text += before.size() + after.size() > 48
                  ? compose("  {}\n    - {}\n    + {}\n", path, before, after)
                  : compose("  {:<{}}  {} -> {}{}\n", path, width, before, after,
                            trend.empty() ? "" : "  (" + trend + ")");
    }
  }
  return text;
}

std::string comparison_markdown(const Comparison& comparison) {
  const Verdict verdict = verdict_of(comparison.match);
  std::string text = compose("**{}**: {}. From {} to {}.\n", verdict.title, verdict.meaning,
                             markdown_text(comparison.before), markdown_text(comparison.after));
  for (const ChangeGroup& group : groups_of(comparison)) {
    text += compose("\n| {} | Before | After |\n|---|---|---|\n", group.title);
    for (const Change* change : group.changes) {
      const std::string trend = trend_of(*change);
      text += compose("| {} | {} | {}{} |\n", markdown_text(to_text(change->path)),
                      markdown_text(cell_of(change->before)), markdown_text(cell_of(change->after)),
                      trend.empty() ? "" : " (" + trend + ")");
    }
  }
  return text;
}

}  // namespace rulepack::compiler
