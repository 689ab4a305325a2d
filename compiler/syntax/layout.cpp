#include "compiler/syntax/layout.h"

#include <set>

#include "compiler/base/text.h"

namespace rulepack::compiler {

Layout::Layout(const Source& source) : text_(source.file->text()), skeleton_(text_) {
  cover_scalars(source.root);
  const bool is_json = source.root.syntax() == Syntax::json;
  for (std::size_t at = 0; at < skeleton_.size(); ++at) {
    const std::string_view rest = std::string_view(skeleton_).substr(at);
    const bool is_block = is_json && rest.starts_with("/*");
    const bool is_line = is_json ? rest.starts_with("//") || rest.starts_with('#')
                                 : rest.starts_with('#') && (at == 0 || is_blank(text_[at - 1]));
    if (!is_block && !is_line) continue;
    const std::size_t size =
        is_line ? end_of_line(at) - at : std::min(rest.find("*/"), rest.size() - 2) + 2;
    comments_.push_back(text_.substr(at, size));
    skeleton_.replace(at, size, size, ' ');
  }
}

void Layout::cover_scalars(const Node& node) {
  for (const Node& item : node.items()) cover_scalars(item);
  for (const auto& [key, value] : node.members()) {
    cover_scalars(key);
    cover_scalars(value);
  }
  if (node.is_list() || node.is_object() || node.form() == Form::empty) return;
  const std::string_view written = node.place().text();
  std::size_t start = node.place().offset;
  const std::size_t end = start + written.find_last_not_of(" \n") + 1;
  // A comment may follow the | or > that opens a block of text.
  if (written.starts_with('|') || written.starts_with('>'))
    start = std::min(end_of_line(start), end);
  skeleton_.replace(start, end - start, end - start, 'x');
}

std::string Layout::indent_to(std::size_t at) const {
  std::string indent(text_.substr(start_of_line(at), at - start_of_line(at)));
  std::ranges::replace_if(
      indent, [](char c) { return c != '\t'; }, ' ');
  return indent;
}

std::size_t Layout::next_token(std::size_t at) const {
  return std::min(skeleton_.find_first_not_of(" \t\n", at), skeleton_.size());
}

std::size_t Layout::find(char punctuation, std::size_t at) const {
  return std::min(skeleton_.find(punctuation, at), skeleton_.size());
}

std::size_t Layout::end_of_element(std::size_t start, bool in_flow) const {
  const std::size_t column = start - start_of_line(start);
  std::size_t end = start;
  int depth = 0;
  for (std::size_t at = start; at < skeleton_.size(); at = next_token(at + 1)) {
    const char c = skeleton_[at];
    if (depth == 0 && in_flow && (c == ',' || c == '}' || c == ']')) break;
    if (depth == 0 && !in_flow &&
        contains(std::string_view(skeleton_).substr(end, at - end), "\n")) {
      // The dashes of a list may stand in the same column as the key that it belongs to.
      const bool is_own_item = c == '-' && is_blank(skeleton_[at + 1]) && skeleton_[start] != '-';
      if (at - start_of_line(at) + (is_own_item ? 1 : 0) <= column) break;
    }
    depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
    end = at + 1;
  }
  return end;
}

std::string_view lost_comment(const Source& before, const Source& after) {
  const Layout old_layout(before);
  const Layout layout(after);
  std::multiset<std::string_view> kept(layout.comments().begin(), layout.comments().end());
  for (const std::string_view comment : old_layout.comments()) {
    if (kept.extract(comment).empty()) return comment;
  }
  return "";
}

}  // namespace rulepack::compiler
