#include "compiler/syntax/text_edits.h"

#include <span>
#include <tuple>
#include <utility>

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

constexpr std::size_t context_lines = 3;

void append_diff_lines(std::string& diff, char sign, std::span<const std::string_view> lines) {
  for (std::string_view line : lines) {
    const std::string_view end = line.ends_with("\r\n") ? "\r\n" : line.ends_with('\n') ? "\n" : "";
    line.remove_suffix(end.size());
    char separator = sign;
    for (const std::string_view part : split(line, "\t"))
      diff.append(1, std::exchange(separator, '\t')).append(printable(part));
    diff += end.empty() ? "\n\\ No newline at end of file\n" : end;
  }
}

}  // namespace

std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty())
    lines.push_back(take_prefix(text, std::min(text.find('\n'), text.size()) + 1));
  return lines;
}

bool stays_on_its_line(const TextEdit& edit) {
  return edit.line == edit.end_line && edit.text.find_first_of("\r\n") == npos;
}

std::string with_edits(std::string_view text, std::vector<TextEdit> edits) {
  std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) {
    return std::tuple(edit.line, edit.column, edit.end_column);
  });
  const std::string_view bom = "\uFEFF";
  std::string result(take_prefix(text, text.starts_with(bom) ? bom.size() : 0));
  // The line and column at which the rest of the text begins.
  int line = 1;
  int column = 1;
  const auto take_up_to = [&](int end) {
    const auto count = static_cast<std::size_t>(end - std::exchange(column, end));
    return take_prefix(text, first_code_points(text, count).size());
  };
  for (const TextEdit& edit : edits) {
    for (; line < edit.line; ++line, column = 1) {
      result += take_prefix(text, text.find_first_of("\r\n"));
      result += take_prefix(text, text.starts_with("\r\n") ? 2 : 1);
    }
    if (edit.column < column) continue;
    result.append(take_up_to(edit.column)).append(edit.text);
    take_up_to(edit.end_column);
  }
  return result.append(text);
}

std::string unified_diff(std::string_view file, std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_with_ends(before);
  const std::vector<std::string_view> new_lines = lines_with_ends(after);
  const std::size_t count = std::min(old_lines.size(), new_lines.size());
  const auto next_where = [&](std::size_t at, bool is_changed) {
    while (at < count && (old_lines[at] != new_lines[at]) != is_changed) ++at;
    return at;
  };
  // `patch` takes a name with spaces only if a tab ends it.
  std::string diff =
      formatted("--- {0}{1}\n+++ {0}{1}\n", printable(file), contains(file, " ") ? "\t" : "");
  for (std::size_t change = next_where(0, true); change < count;) {
    const std::size_t first = change - std::min(change, context_lines);
    std::size_t end = first;
    std::string hunk;
    const auto append = [&](char sign, std::span<const std::string_view> lines, std::size_t from,
                            std::size_t to) {
      append_diff_lines(hunk, sign, lines.subspan(from, to - from));
    };
    for (; change < count && change - end <= 2 * context_lines; change = next_where(end, true)) {
      append(' ', old_lines, end, change);
      end = next_where(change, false);
      append('-', old_lines, change, end);
      append('+', new_lines, change, end);
    }
    const std::size_t last = std::min(end + context_lines, count);
    append(' ', old_lines, end, last);
    diff += formatted("@@ -{0},{1} +{0},{1} @@\n{2}", first + 1, last - first, hunk);
  }
  return diff;
}

}  // namespace rulepack::compiler
