#include "compiler/export/comparison.h"

#include <cmath>
#include <map>

#include "compiler/base/format.h"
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
    // GitHub links @name and #12 even when they are escaped, but a word joiner prevents that.
    if (c == '@' || c == '#') out += "&#8288;";
  }
  return out;
}

std::string text_of_list_change(const std::string& path, const Change& change) {
  const auto [added, removed] = diff_items(change.before, change.after);
  if (added.empty() && removed.empty())
    return formatted("  {}  has the same items in another order\n", path);
  std::string text = formatted("  {}\n", path);
  for (const Value& item : removed) text += formatted("    - {}\n", printable(json_of(item)));
  for (const Value& item : added) text += formatted("    + {}\n", printable(json_of(item)));
  return text;
}

std::string section_of(std::string_view title, std::span<const std::string> sentences) {
  std::string text = sentences.empty() ? "" : formatted("\n{}\n", title);
  for (const std::string& sentence : sentences) text += formatted("  {}\n", printable(sentence));
  return text;
}

std::string items_as_json(std::span<const Value> items) {
  std::string text;
  for (const Value& item : items) text += (text.empty() ? "" : ", ") + json_of(item);
  return text;
}

// The Before and After cells of a Markdown row.
std::pair<std::string, std::string> cells_of(const Change& change) {
  if (!is_of_list(change)) return {cell_of(change.before), cell_of(change.after)};
  return word_list_change(
      change, {"removed: ", "added: ", "the same items in another order", items_as_json});
}

}  // namespace

std::string label_of(const Title& mod) {
  return formatted("{}{}{}", mod.name, mod.version.empty() ? "" : " " + mod.version,
                   mod.id.empty() || mod.id == mod.name ? "" : " (" + mod.id + ")");
}

std::vector<std::string> differences_in_mods(const Comparison& comparison) {
  if (!comparison.mods) return {};
  const auto& [before, after] = *comparison.mods;
  const auto key_of = [](const Title& mod) { return mod.id.empty() ? "name " + mod.name : mod.id; };
  const auto by_key = [&](const std::vector<Title>& mods) {
    std::map<std::string, const Title*> found;
    for (const Title& mod : mods) found.emplace(key_of(mod), &mod);
    return found;
  };
  const auto old_mods = by_key(before);
  const auto new_mods = by_key(after);
  std::vector<std::string> sentences;
  std::vector<std::string> old_order;
  std::vector<std::string> new_order;
  for (const Title& mod : before) {
    if (new_mods.contains(key_of(mod))) {
      old_order.push_back(new_mods.at(key_of(mod))->name);
    } else {
      sentences.push_back(formatted("Only the first has {}.", label_of(mod)));
    }
  }
  const auto version_of = [](const Title& mod) {
    return mod.version.empty() ? "no version" : mod.version;
  };
  for (const Title& mod : after) {
    const auto old = old_mods.find(key_of(mod));
    if (old == old_mods.end()) {
      sentences.push_back(formatted("Only the second has {}.", label_of(mod)));
      continue;
    }
    new_order.push_back(new_mods.at(key_of(mod))->name);
    if (old->second->version != mod.version)
      sentences.push_back(
          formatted("{} goes from {} to {}.", mod.name, version_of(*old->second), version_of(mod)));
  }
  if (old_order != new_order) {
    sentences.push_back(
        formatted("{} in another order: first {}; then {}.",
                  sentences.empty() ? "Both have the same mods," : "The mods that both have are",
                  joined(old_order), joined(new_order)));
  }
  return sentences;
}

std::vector<std::string> differences_in_content(const Comparison& comparison) {
  std::vector<std::string> sentences;
  for (const auto& [path, change] : comparison.content.files)
    sentences.push_back(formatted("The file {} is {}.", path, change));
  for (const auto& [tag, change] : comparison.content.languages)
    sentences.push_back(formatted("The translation for {} is {}.", tag, change));
  return sentences;
}

Match match_of(std::span<const Change> changes) {
  if (changes.empty()) return Match::exact;
  return std::ranges::all_of(changes, &Change::cosmetic) ? Match::same_gameplay
                                                         : Match::different_rules;
}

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
  std::vector<ChangeGroup> groups{{"Gameplay"}, {"Wording"}};
  std::array<std::map<std::string, std::size_t>, 2> moved;
  for (const Change& change : comparison.changes) {
    const std::size_t group = change.cosmetic ? 1 : 0;
    if (!change.renamed_from.empty()) {
      Path former = change.path;
      former.back() = change.renamed_from;
      groups[group].notes.push_back(
          formatted("{} is renamed to {}", to_text(former), to_text({change.path.back()})));
    } else if (change.is_position && change.path.size() > 2) {
      ++moved[group][to_text(Path(change.path.begin(), change.path.end() - 2))];
    } else {
      groups[group].changes.push_back(&change);
    }
  }
  for (const std::size_t group : {0U, 1U}) {
    for (const auto& [collection, count] : moved[group])
      groups[group].notes.push_back(
          formatted("{} is reordered: {} moved", collection, counted(count, "entry", "entries")));
  }
  std::erase_if(groups, [](const ChangeGroup& group) {
    return group.changes.empty() && group.notes.empty();
  });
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
  if (!Bounds().contains(before) || !Bounds().contains(after)) return "";  // NaN too.
  if (before == 0) return (after > 0 ? "+" : "") + json_of(change.after);
  const double percent = 100 * (after - before) / std::abs(before);
  // Only a fall to zero is -100%.
  if (after != 0 && std::abs(percent + 100) <= 0.5 && percent > -100)
    return formatted("{:.1f}%", std::max(percent, -99.9));
  return std::abs(percent) < 1 ? formatted("{:+.1g}%", percent) : formatted("{:+.0f}%", percent);
}

std::string comparison_text(const Comparison& comparison) {
  std::string text = formatted("{}: {}\nfrom {}\n  to {}\n", to_string(comparison.match),
                               verdict_of(comparison.match).meaning, printable(comparison.before),
                               printable(comparison.after));
  text += section_of("Mods", differences_in_mods(comparison));
  for (const ChangeGroup& group : groups_of(comparison)) {
    text += formatted("\n{}\n", group.title);
    for (const std::string& line : group.notes) text += formatted("  {}\n", printable(line));
    std::size_t width = 0;
    for (const Change* change : group.changes)
      width = std::clamp<std::size_t>(to_text(change->path).size(), width, 48);
    for (const Change* change : group.changes) {
      const auto side = [](const Value& value) {
        return value ? printable(json_of(value)) : cell_of(value);
      };
      const std::string path = printable(to_text(change->path));
      if (is_of_list(*change)) {
        text += text_of_list_change(path, *change);
        continue;
      }
      const std::string before = side(change->before);
      const std::string after = side(change->after);
      const std::string trend = trend_of(*change);
      text += before.size() + after.size() > 48
                  ? formatted("  {}\n    - {}\n    + {}\n", path, before, after)
                  : formatted("  {:<{}}  {} -> {}{}\n", path, width, before, after,
                              trend.empty() ? "" : "  (" + trend + ")");
    }
  }
  return text + section_of("Files and languages", differences_in_content(comparison));
}

std::string comparison_markdown(const Comparison& comparison) {
  const Verdict verdict = verdict_of(comparison.match);
  std::string text = formatted("**{}**: {}. From {} to {}.\n", verdict.title, verdict.meaning,
                               markdown_text(comparison.before), markdown_text(comparison.after));
  for (const std::string& sentence : differences_in_mods(comparison))
    text += formatted("\n{}\n", markdown_text(sentence));
  for (const ChangeGroup& group : groups_of(comparison)) {
    for (const std::string& line : group.notes) text += formatted("\n{}.\n", markdown_text(line));
    if (group.changes.empty()) continue;
    text += formatted("\n| {} | Before | After |\n|---|---|---|\n", group.title);
    for (const Change* change : group.changes) {
      const std::string trend = trend_of(*change);
      const auto [before, after] = cells_of(*change);
      text += formatted("| {} | {} | {}{} |\n", markdown_text(to_text(change->path)),
                        markdown_text(before), markdown_text(after),
                        trend.empty() ? "" : " (" + trend + ")");
    }
  }
  for (const std::string& sentence : differences_in_content(comparison))
    text += formatted("\n{}\n", markdown_text(sentence));
  return text;
}

}  // namespace rulepack::compiler
