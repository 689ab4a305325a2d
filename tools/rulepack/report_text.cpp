#include "tools/rulepack/report_text.h"

#include <map>

#include "compiler/base/report.h"
#include "compiler/model/lookup.h"

namespace rulepack::cli {
namespace {

using namespace compiler;

using Group = std::vector<const Diagnostic*>;

// The entry that a path lies in, such as units.scout.
std::string entry_of(const Diagnostic& diagnostic) {
  const PathView steps = diagnostic.steps;
  return to_text(
      Path(steps.begin(), steps.begin() + std::min<std::ptrdiff_t>(std::ssize(steps), 2)));
}

// Diagnostics are alike if they mark the same text in the same field of one file, or if they are
// conflicts between two files over one entry.
std::string likeness_of(const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  if (diagnostic.code == codes::conflict.name && !diagnostic.related.empty())
    return formatted("{}\n{}\n{}", at.file, diagnostic.related.front().file, entry_of(diagnostic));
  const auto field = std::find_if(diagnostic.steps.rbegin(), diagnostic.steps.rend(),
                                  [](const PathStep& step) { return !step.index; });
  return formatted("{}\n{}\n{}\n{}\n{}", diagnostic.code, at.file, at.marked, diagnostic.suggestion,
                   at.marked.empty()                  ? diagnostic.message
                   : field == diagnostic.steps.rend() ? ""
                                                      : field->key);
}

// The line that stands for all of a group but its first.
std::string folded_line(const Group& group) {
  constexpr std::size_t most_named = 6;
  const bool is_conflict = group.front()->code == codes::conflict.name;

  std::vector<std::string> names;
  for (const Diagnostic* each : std::span(group).subspan(1)) {
    std::string name = is_conflict
                           ? to_text(Path(each->steps.begin() +
                                              std::min<std::ptrdiff_t>(std::ssize(each->steps), 2),
                                          each->steps.end()))
                           : std::to_string(each->location.line);
    if (names.size() == most_named) {
      names.emplace_back("others");
      break;
    }
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
  }
  const std::string list = printable(joined(names, " and "));
  const std::string more = counted(group.size() - 1, "more time");
  if (is_conflict) return formatted("      = and {} in this entry: {}\n", more, list);
  if (group.front()->location.line == 0) return formatted("      = and {}\n", more);
  return formatted("      = and {}, on line{} {}\n", more, names.size() > 1 ? "s" : "", list);
}

// With line breaks shown as escapes, no text can start a command of its own.
std::string escaped(std::string_view text, std::string_view reserved) {
  std::string out;
  for (const char c : printable(text))
    out +=
        contains(reserved, {&c, 1}) ? formatted("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  return out;
}

std::string annotation_of(const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  std::string line = diagnostic.severity == Severity::error ? "::error " : "::warning ";
  if (!at.file.empty())
    line += formatted("file={},",
                      escaped(at.file.starts_with("./") ? at.file.substr(2) : at.file, "%:,"));
  if (at.line > 0) line += formatted("line={},col={},", at.line, at.column);
  line += formatted("title={}::{}", diagnostic.code, escaped(diagnostic.message, "%"));
  for (const Location& other : diagnostic.related)
    line += formatted(" (see {}:{})", escaped(other.file, "%"), other.line);
  return line + '\n';
}

}  // namespace

std::string report_text(std::span<const Diagnostic> diagnostics, bool colour) {
  std::map<std::string, Group> groups;
  std::vector<const Group*> group_of;
  for (const Diagnostic& diagnostic : diagnostics) {
    Group& group = groups[likeness_of(diagnostic)];
    group.push_back(&diagnostic);
    group_of.push_back(&group);
  }
  std::string text;
  for (std::size_t i = 0; i < diagnostics.size(); ++i) {
    const Group& group = *group_of[i];
    // A few repeats are easier to mend if each shows its own line.
    const bool folds = group.size() > (diagnostics[i].code == codes::conflict.name ? 1 : 3);
    if (folds && group.front() != &diagnostics[i]) continue;
    text += to_text(diagnostics[i], colour);
    if (folds) text += folded_line(group);
  }
  return text;
}

std::string report_annotations(std::span<const Diagnostic> diagnostics) {
  constexpr std::size_t most_kept = 10;
  std::string text;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    const auto total =
        static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
    std::size_t seen = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity != severity) continue;
      if (++seen < most_kept || total == most_kept) {
        text += annotation_of(diagnostic);
        continue;
      }
      const std::string_view noun = severity == Severity::error ? "error" : "warning";
      if (seen == most_kept) {
        text += formatted("::{} title={}::{} in this step's log\n", noun, codes::not_shown.name,
                          counted(total - seen + 1, formatted("more {}", noun)));
      }
      const std::string paragraph = to_text(diagnostic);
      text += "- " + paragraph.substr(0, paragraph.find('\n') + 1);
    }
  }
  return text;
}

}  // namespace rulepack::cli
