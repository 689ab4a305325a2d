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

// Each line of a list is one item or several. An item that is wrapped, inside its quotes or braces,
// leaves a line that cannot stand alone, and then this gives nothing.
std::optional<Node> read_lines(std::string_view text, const Type& type, Place place,
                               TreeBuilder& tree) {
  const auto items_of = [&](std::string_view line) -> std::optional<Node> {
    if (const auto words = read_words(line, place, tree)) return words;
    const auto source = parse_inline(line, type);
    if (!source || !source->root.is_list()) return std::nullopt;
    return placed_in_cell(source->root, place, tree);
  };
  bool stands_alone = true;
  tree.open(Form::list, place);
  for (const std::string_view line : split(text, "\n")) {
    if (trimmed(line).empty() || !stands_alone) continue;
    const auto list = items_of(trimmed(line));
    stands_alone = list.has_value();
    for (const Node& item : list ? list->items() : std::span<const Node>()) tree.add(item);
  }
  const Node list = tree.close().in(Syntax::sheet);
  return stands_alone ? std::optional(list) : std::nullopt;
}

std::optional<Node> read_inline(const CellReader& reader, const Cell& cell, const Type& type) {
  const std::string_view text = trimmed(cell.text);
  const bool is_list = type.kind == Kind::list;
  if (is_list) {
    const auto items = contains(text, "\n") ? read_lines(text, type, cell.place, reader.tree)
                                            : read_words(text, cell.place, reader.tree);
    if (items) return items;
  }
  auto source = parse_inline(text, type);
  // The brackets of `[1, 2], [3]` are those of its items.
  if (!source && is_list && text.starts_with('['))
    source = parse_inline(formatted("[{}]", text), type);
  if (source) return placed_in_cell(source->root, cell.place, reader.tree);
  reader.report.add_once(
      codes::syntax, cell.place, {},
      formatted("{} must be {} as YAML writes one on a line, such as {}", in_quotes(text),
                is_list ? "a list" : "an object", is_list ? R"(a, "b, c")" : "{x: 1, y: 2}"));
  return std::nullopt;
}

}  // namespace

bool refuse_faulty(const Cell& cell, Report& report) {
  if (cell.content != Cell::Content::error) return false;
  report.add_once(codes::bad_sheet, cell.place, {}, "this cell " + cell.text);
  return true;
}

std::optional<Source> parse_inline(std::string_view text, const Type& type) {
  const bool is_list = type.kind == Kind::list;
  // In a list of tables, `{x: 1}` is one item, whereas `{add: ...}` is a change to the list.
  const std::string_view first_key = trimmed(text.substr(1, text.find(':') - 1));
  const bool is_whole =
      text.starts_with('[') ||
      (text.starts_with('{') &&
       (!is_list || is_one_of(first_key, {directives::add.name, directives::remove.name})));
  const std::string yaml = is_whole ? std::string(text)
                           : is_list || (type.kind == Kind::table && !contains(text, ":"))
                               ? formatted("[{}]", text)
                               : formatted("{{{}}}", text);
  Report own;
  auto source = read_yaml(std::make_shared<const SourceFile>("", "cell: " + yaml), own);
  // An alias could make a short cell stand for a million values.
  if (!source || own.error_count() > 0 || source->root.members().size() != 1 ||
      source->values > yaml.size() + 2)
    return std::nullopt;
  source->root = source->root.members().front().value;
  return source;
}

const Type& type_of_each(std::span<const PlacedCell> cells) {
  const Type& type = cells.front().column->type();
  return cells.size() > 1 && type.kind == Kind::list && type.element->is_number() ? *type.element
                                                                                  : type;
}

bool may_have_thousands(std::string_view text) {
  const std::size_t mark = text.find_last_of(".,");
  return mark != npos && mark > 0 && is_digit(text[mark - 1]) && text.size() - mark == 4 &&
         std::ranges::all_of(text.substr(mark + 1), is_digit);
}

std::optional<Node> CellReader::read(const Cell& cell, const Type& type) const {
  const auto node = [&](Form form, std::string_view text) {
    return Node(form, cell.place, tree.keep(text)).in(Syntax::sheet);
  };
  if (refuse_faulty(cell, report)) return std::nullopt;
  std::string text(trimmed(cell.text));
  if (text.empty()) return std::nullopt;
  if (is_one_of(text, {"null", "~"})) return node(Form::null, text);
  if (type.kind == Kind::text) return node(Form::quoted, text_of_cell(text));
  if (!type.is_scalar()) return read_inline(*this, cell, type);
  if (type.kind == Kind::integer && cell.content == Cell::Content::text &&
      may_have_thousands(text)) {
    report.add_once(
        codes::not_whole, cell.place, {},
        formatted("{} may or may not have a thousands separator; write the whole number with "
                  "digits alone",
                  text));
    return std::nullopt;
  }
  if (type.is_number() && has_decimal_commas && !contains(text, "."))
    std::ranges::replace(text, ',', '.');
  return node(Form::plain, text);
}

std::optional<Node> CellReader::read(std::span<const PlacedCell> cells) const {
  const Column& column = *cells.front().column;
  const Type& type = column.type();
  if (cells.size() == 1) return read(*cells.front().cell, type);
  if (type.kind != Kind::list) {
    report.add_once(
        codes::repeated_key, cells[1].cell->place, column.path,
        formatted("{} has two values in the rows of one entry; keep one", to_text(column.path)),
        {.related = {cells[0].cell->place, "the other is here"}});
    return std::nullopt;
  }
  const Type& each_type = type_of_each(cells);
  const bool has_numbers = each_type.is_number();
  bool is_valid = true;
  tree.open(Form::list, cells.front().cell->place);
  for (const PlacedCell& each : cells) {
    const auto part = read(*each.cell, each_type);
    if (part && !has_numbers && !part->is_list()) {
      report.add_once(codes::wrong_type, part->place(), column.path,
                      formatted("{} is filled by several cells, so each can hold only items",
                                to_text(column.path)));
    }
    is_valid = is_valid && part && (has_numbers || part->is_list());
    for (const Node& item : is_valid ? one_or_many(*part) : std::span<const Node>()) tree.add(item);
  }
  const Node list = tree.close().at(cells.front().cell->place).in(Syntax::sheet);
  return is_valid ? std::optional(list) : std::nullopt;
}

}  // namespace rulepack::compiler
