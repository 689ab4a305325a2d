#include "compiler/bind/cells.h"

#include "compiler/base/decimal.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

// A copy of a cell's YAML in which every node has the cell's place.
Node placed_in_cell(const Node& node, Place place, TreeBuilder& tree) {
  if (!node.is_list() && !node.is_object()) {
    return Node(node.form(), place, tree.keep(node.text())).in(Syntax::sheet);
  }
  tree.open(node.form(), place);
  for (const Node& item : node.items()) tree.add(placed_in_cell(item, place, tree));
  for (const Member& member : node.members()) {
    tree.add(placed_in_cell(member.key, place, tree));
    tree.add(placed_in_cell(member.value, place, tree));
  }
  return tree.close().in(Syntax::sheet);
}

// Starting yaml-cpp costs more than all else in a row, and most lists are as plain as `iron, 3`.
std::optional<Node> read_words(std::string_view text, Place place, TreeBuilder& tree) {
  std::vector<std::string_view> words = split(text, ",");
  for (std::string_view& word : words) {
    const auto is_plain = [](char c) {
      return is_letter(c) || is_digit(c) || c == '_' || c == ' ';
    };
    if (!std::ranges::all_of(word, is_plain)) return std::nullopt;
    word = trimmed(word);
    if (is_one_of(word, {"", "null", "Null", "NULL"})) return std::nullopt;
  }
  tree.open(Form::list, place);
  for (const std::string_view word : words)
    tree.add(Node(Form::plain, place, tree.keep(word)).in(Syntax::sheet));
  return tree.close().in(Syntax::sheet);
}

std::optional<Node> read_inline(const CellReader& reader, const Cell& cell, const Type& type) {
  const std::string_view text = trimmed(cell.text);
  const bool is_list = type.kind == Kind::list;
  if (const auto words = is_list ? read_words(text, cell.place, reader.tree) : std::nullopt)
    return words;
  // In a list of tables, `{x: 1}` is one item, whereas `{add: ...}` is a change to the list.
  const std::string_view inside = trimmed(text.substr(1));
  const bool is_whole =
      is_list ? text.starts_with('[') || (text.starts_with('{') && (inside.starts_with("add:") ||
                                                                    inside.starts_with("remove:")))
              : text.starts_with('{') || text.starts_with('[');
  const std::string yaml = is_whole  ? std::string(text)
                           : is_list ? formatted("[{}]", text)
                                     : formatted("{{{}}}", text);
  Report own;
  const auto source = read_yaml(std::make_shared<const SourceFile>("", "cell: " + yaml), own);
  // An alias could make a short cell stand for a million values.
  if (source && own.error_count() == 0 && source->root.members().size() == 1 &&
      source->values <= yaml.size() + 2)
    return placed_in_cell(source->root.members().front().value, cell.place, reader.tree);
  reader.report.add(
      codes::syntax, cell.place, {},
      formatted("{} must be {} as YAML writes one on a line, such as {}", in_quotes(text),
                is_list ? "a list" : "an object", is_list ? R"(a, "b, c")" : "{x: 1, y: 2}"));
  return std::nullopt;
}

// 1.000 and 1,000 are a thousand in some countries and one in others.
bool may_have_thousands(std::string_view text) {
  const std::size_t mark = text.find_last_of(".,");
  return mark != npos && mark > 0 && is_digit(text[mark - 1]) && text.size() - mark == 4 &&
         std::ranges::all_of(text.substr(mark + 1), is_digit);
}

}  // namespace

std::optional<Node> CellReader::read(const Cell& cell, const Type& type) const {
  const auto node = [&](Form form, std::string_view text) {
    return Node(form, cell.place, tree.keep(text)).in(Syntax::sheet);
  };
  if (cell.content == Cell::Content::error) {
    report.add(codes::bad_sheet, cell.place, {}, "this cell " + cell.text);
    return std::nullopt;
  }
  std::string text(trimmed(cell.text));
  if (text.empty()) return std::nullopt;
  if (is_one_of(text, {"null", "~"})) return node(Form::null, text);
  if (type.kind == Kind::text) return node(Form::quoted, text_of_cell(text));
  if (!type.is_scalar()) return read_inline(*this, cell, type);
  if (type.kind == Kind::integer && cell.content == Cell::Content::text &&
      may_have_thousands(text)) {
    report.add(
        codes::not_whole, cell.place, {},
        formatted("{} may or may not have a thousands separator; write the whole number with "
                  "digits alone",
                  text));
    return std::nullopt;
  }
  if (type.kind == Kind::real && has_decimal_commas && !contains(text, ",") &&
      may_have_thousands(text) && !text.starts_with('0')) {
    report.add(
        codes::doubtful_value, cell.place, {},
        formatted("{} is read as a decimal; if its point separates thousands, leave that out",
                  text));
  }
  if (type.is_number() && has_decimal_commas && !contains(text, "."))
    std::ranges::replace(text, ',', '.');
  return node(Form::plain, text);
}

}  // namespace rulepack::compiler
