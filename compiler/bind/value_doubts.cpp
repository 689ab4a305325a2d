#include "compiler/bind/doubts.h"
#include "compiler/syntax/yaml_errors.h"

namespace rulepack::compiler {
namespace {

// A later line of a wrapped text that was surely meant as an item or field of its own, or "".
std::string_view swallowed_line(std::string_view source) {
  const std::vector<std::string_view> lines = split(source, "\n");
  for (const std::string_view raw : std::span(lines).subspan(1)) {
    const std::string_view line = trimmed(raw);
    const std::size_t colon = tight_colon(line, 0);
    if (line.starts_with("- ") ||
        (colon != npos && is_letter(line.front()) && line.substr(colon, 3) != "://"))
      return line;
  }
  return "";
}

// As in "art\tools\rope.png", where the backslashes were meant to stay.
bool looks_like_a_path(std::string_view source, std::string_view text) {
  if (!source.starts_with('"') || !contains(source, "\\")) return false;
  const std::size_t dot = text.rfind('.');
  const bool has_extension = dot != npos && text.size() - dot >= 3 && text.size() - dot <= 5 &&
                             is_letter(text[dot + 1]) &&
                             std::ranges::all_of(text.substr(dot + 1), is_name_character);
  const bool has_drive =
      source.substr(2, 2) == ":\\" && is_letter(source[1]) && !contains(text, " ");
  for (std::size_t at = source.find('\\'); at != npos; at = source.find('\\', at + 2)) {
    const char letter = source[at + 1];
    if (at + 2 >= source.size() || !is_name_character(source[at + 2])) continue;
    if (contains("abefv", {&letter, 1})) return true;
    if (contains("tr", {&letter, 1}) &&
        (has_extension || has_drive || (!contains(text, " ") && at > 1 && source[at + 2] >= 'a')))
      return true;
    if (letter == 'n' && (has_drive || (has_extension && !contains(text, " ")))) return true;
  }
  return false;
}

// Whether the comma between the two items has no space after it, as in `1,000`.
bool is_tight(const Node& left, const Node& right) {
  return left.place().file == right.place().file && left.place().end() + 1 == right.place().offset;
}

}  // namespace

void doubt_integer(const Binding& binding, const Node& node, const Trail& at) {
  std::string_view text = trimmed(node.text());
  if (!text.ends_with(".000")) return;
  text.remove_suffix(4);
  const std::string_view digits = text.substr(text.find_last_of(" -=") + 1);
  if (!is_digits(digits) || digits.size() > 3 || digits.front() == '0') return;
  binding.report_at(codes::doubtful_value, node, at,
                    formatted("{} is {}.000, which is read as {}; for thousands, write {}000",
                              at.name(), text, text, text));
}

void doubt_text(const Binding& binding, const Node& node, const Trail& at) {
  const auto warn = [&](const std::string& problem) {
    binding.report_at(codes::doubtful_value, node, at, formatted("{} {}", at.name(), problem));
  };
  const std::string_view source = dialect_of(node).has_exact_places ? node.place().text() : "";
  const std::string_view text = node.text();
  if (node.form() == Form::quoted) {
    if (looks_like_a_path(source, text))
      warn(R"(has a backslash that starts an escape, as \t is a tab; in a path, write / or \\)");
    if (dialect_of(node).has_yaml_traps && is_one_of(source.substr(0, 2), {"|+", ">+"}))
      warn(R"(loses the line breaks at its end; to keep them, write it in double quotes with \n)");
  } else if (is_one_of(text, {"...", "…"})) {
    warn(
        "is the text of three dots, and stands for nothing else; to add to a list, write {add: "
        "[...]}");
  } else if (text.starts_with("+=") || text.starts_with("-=")) {
    warn(
        formatted("is the text {}, since only a number can be relative; to change a list, write "
                  "{{add: [...]}} or {{remove: [...]}}",
                  describe(node)));
  } else if (const std::string_view line = contains(source, "\n") ? swallowed_line(source) : "";
             !line.empty()) {
    warn(formatted(
        "runs on into the line {}, which is indented deeper; move that line left, or put the "
        "text in quotes",
        in_quotes(line)));
  }
}

void doubt_list_of_one(const Binding& binding, const Type& item, const Node& node,
                       const Trail& at) {
  if (item.kind != Kind::text || !(contains(node.text(), ",") || has_wide_comma(node.text())))
    return;
  binding.report_at(
      codes::doubtful_value, node, at,
      formatted("{} is a list of the one item {}; write the items in [ ], with quotes "
                "around any that has a comma",
                at.name(), describe(node)));
}

std::vector<ItemDoubt> doubts_about_items(const Node& list) {
  const std::span<const Node> items = list.items();
  std::vector<ItemDoubt> doubts;
  bool has_spaces = false;
  for (std::size_t i = 1; i < items.size(); ++i)
    has_spaces = has_spaces || !is_tight(items[i - 1], items[i]);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string_view text = items[i].form() == Form::quoted ? "" : items[i].text();
    if (has_wide_comma(text)) {
      doubts.push_back({i, formatted("{} is one item, since a full-width comma does not separate "
                                     "items; write a plain comma, or put the item in quotes",
                                     describe(items[i]))});
    } else if (i > 0 && text.size() == 3 && is_digits(text) &&
               (has_spaces || text.front() == '0') && is_tight(items[i - 1], items[i]) &&
               is_digits(items[i - 1].place().text().substr(
                   items[i - 1].text().starts_with('-') ? 1 : 0))) {
      doubts.push_back(
          {i, formatted("{0},{1} is two items; for one number write {0}{1}, and for two "
                        "put a space after the comma",
                        items[i - 1].text(), text)});
    }
  }
  return doubts;
}

void doubt_items(const Binding& binding, const Node& list, const Trail& at) {
  if (!list.place().text().starts_with('[') || !dialect_of(list).has_exact_places) return;
  for (auto& [index, message] : doubts_about_items(list))
    binding.report_at(codes::doubtful_value, list.items()[index], at[index], std::move(message));
}

}  // namespace rulepack::compiler
