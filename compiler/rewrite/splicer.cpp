#include "compiler/rewrite/splicer.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/export/yaml.h"

namespace rulepack::compiler {
namespace {

// A member takes one line, unless that would be too long to read.
std::string block_member(const std::string& indent, const std::string& key, const Json& value) {
  constexpr std::size_t longest_line = 120;
  std::string line = formatted("{}{}: {}\n", indent, yaml_inline(key), yaml_inline(value));
  if (line.size() <= longest_line) return line;
  const std::string block = yaml_text({{key, value}});
  std::string lines;
  for (const std::string_view each : split(trimmed(block), "\n"))
    lines += formatted("{}{}\n", indent, each);
  return lines;
}

}  // namespace

bool Splicer::is_flow(const Node& container) const {
  const char first = layout_.at(container.place().offset);
  return first == '{' || first == '[';
}

std::vector<Element> Splicer::elements_of(const Node& container) const {
  std::vector<Element> elements;
  const bool in_flow = is_flow(container);
  const auto take = [&](const Member& member) {
    std::size_t start = member.key.place().offset;
    if (start < container.place().offset) return;
    if (container.is_list() && !in_flow) start = layout_.find_before('-', start);
    elements.push_back(
        {member, start,
         is_json_ ? member.value.place().end() : layout_.end_of_element(start, in_flow)});
  };
  for (const Member& member : container.members()) take(member);
  for (const Node& item : container.items()) take({item, item});
  return elements;
}

void Splicer::splice(std::size_t start, std::size_t end, std::string text) {
  const std::size_t line = layout_.start_of_line(start);
  const auto comments = layout_.comments();
  const auto first_from = [&](std::size_t at) {
    return std::ranges::lower_bound(comments, text_.data() + at, {},
                                    [](std::string_view each) { return each.data(); });
  };
  for (const std::string_view comment : std::span(first_from(start), first_from(end)))
    splices_.push_back(
        {line, line, formatted("{}{}\n", layout_.indent_to(layout_.next_token(line)), comment)});
  splices_.push_back({start, end, std::move(text)});
}

std::string Splicer::inline_text(const Json& value) const {
  if (!is_json_) return yaml_inline(value);
  if (!value.is_structured()) return json_text(value, false);
  const std::string parts = joined(texts_of(value));
  return value.is_array() ? formatted("[{}]", parts) : formatted("{{{}}}", parts);
}

std::vector<std::string> Splicer::texts_of(const Json& container) const {
  std::vector<std::string> texts;
  for (const auto& [key, value] : container.items())
    texts.push_back(container.is_array()
                        ? inline_text(value)
                        : formatted("{}: {}", inline_text(key), inline_text(value)));
  return texts;
}

void Splicer::replace_value(const Element& element, const Json& value) {
  const auto& [key, old] = element.member;
  const std::size_t at = old.place().offset;
  const bool is_item = at == key.place().offset && old.form() != Form::empty;
  if (is_item ||
      (at >= key.place().end() && (is_json_ || at <= layout_.end_of_line(element.start))))
    return splice(at, element.end, inline_text(value));
  splice(key.place().end(), element.end, ": " + inline_text(value));
}

void Splicer::extend_alias(const Element& element, const Json& members) {
  const std::size_t alias = layout_.find('*', element.start);
  splice(alias, alias, "{<<: ");
  splice(element.end, element.end, formatted(", {}}}", joined(texts_of(members))));
}

void Splicer::swap_items(const Node& list, const Element& first, const Element& second) {
  // An item with lines of its own takes along the comments at their ends and directly above them.
  const auto has_own_lines = [&](const Element& item) {
    return layout_.next_token(layout_.start_of_line(item.start)) == item.start;
  };
  const bool takes_lines = !is_flow(list) && has_own_lines(first) && has_own_lines(second);
  const auto text_of = [&](const Element& item) {
    if (!takes_lines) return text_.substr(item.start, item.end - item.start);
    std::size_t start = layout_.start_of_line(item.start);
    while (start > 0 && layout_.next_token(layout_.start_of_line(start - 1)) >= start)
      start = layout_.start_of_line(start - 1);
    return text_.substr(start, layout_.end_of_line(item.end) - start);
  };
  for (const auto& [old, now] :
       {std::pair(text_of(first), text_of(second)), std::pair(text_of(second), text_of(first))}) {
    const auto start = static_cast<std::size_t>(old.data() - text_.data());
    splices_.push_back({start, start + old.size(), std::string(now)});
  }
}

void Splicer::change_elements(const Node& container, std::span<const Element> elements,
                              const Json& added, bool is_root) {
  is_flow(container) ? change_flow(container, elements, added)
                     : change_block(container, elements, added, is_root);
}

void Splicer::change_block(const Node& container, std::span<const Element> elements,
                           const Json& added, bool is_root) {
  for (const auto& [member, start, end, is_removed] : elements) {
    if (!is_removed) continue;
    const std::size_t line = layout_.start_of_line(start);
    // The first member of a row shares its line with the dash.
    layout_.next_token(line) < start
        ? splice(start, layout_.next_token(end), "")
        : splice(line, std::min(layout_.end_of_line(end) + 1, text_.size()), "");
  }
  const std::size_t start = container.form() == Form::empty ? 0 : container.place().offset;
  const std::string indent = layout_.indent_to(start);
  std::string lines;
  for (const auto& [key, value] : added.items()) {
    if (is_root && value.is_object()) {
      lines += formatted("\n{}{}:\n", indent, inline_text(key));
      for (const auto& [id, entry] : value.items()) lines += block_member(indent + "  ", id, entry);
    } else {
      lines += added.is_array() ? formatted("{}- {}\n", indent, inline_text(value))
                                : block_member(indent, key, value);
    }
  }
  if (lines.empty()) return;
  const std::size_t end =
      layout_.end_of_line(!elements.empty()       ? elements.back().end
                          : container.is_object() ? layout_.end_of_element(start, false)
                                                  : text_.size());
  const bool lacks_break = end == text_.size() && !text_.empty() && !text_.ends_with('\n') &&
                           (elements.empty() || !elements.back().is_removed);
  const std::size_t after = std::min(end + 1, text_.size());
  splice(after, after, (lacks_break ? "\n" : "") + lines);
}

void Splicer::change_flow(const Node& container, std::span<const Element> elements,
                          const Json& added) {
  const std::size_t open = container.place().offset + 1;
  const std::vector<std::string> texts = texts_of(added);
  if (elements.empty()) {
    const bool has_aliases = !container.members().empty() && !texts.empty();
    return splice(open, open, joined(texts) + (has_aliases ? ", " : ""));
  }
  std::size_t kept = elements.size();  // Every element from this one on is removed.
  while (kept > 0 && elements[kept - 1].is_removed) --kept;
  for (std::size_t i = 0; i < kept; ++i) {
    if (elements[i].is_removed) splice(elements[i].start, elements[i + 1].start, "");
  }
  const bool is_tall = elements.front().start > layout_.end_of_line(open);
  const std::string gap = is_tall ? ",\n" + layout_.indent_to(elements.front().start) : ", ";
  std::string more;
  for (const std::string& text : texts)
    more.append(kept > 0 || !more.empty() ? gap : "").append(text);
  const std::size_t end = elements.back().end;
  if (is_tall && kept == elements.size() && !more.empty() &&
      layout_.next_token(end) > layout_.end_of_line(end)) {
    // A comment at the end of the last line stays with the value that it is about.
    splice(end, end, ",");
    return splice(layout_.end_of_line(end), layout_.end_of_line(end), more.substr(1));
  }
  splice(kept > 0 ? elements[kept - 1].end : elements.front().start, end, std::move(more));
}

std::string Splicer::result() {
  std::ranges::stable_sort(splices_, {}, &Splice::start);
  std::string result;
  std::size_t copied = 0;
  for (const auto& [start, end, text] : splices_) {
    if (start > copied) result.append(text_.substr(copied, start - copied));
    result.append(text);
    copied = std::max(copied, end);
  }
  return result.append(text_.substr(copied));
}

}  // namespace rulepack::compiler
