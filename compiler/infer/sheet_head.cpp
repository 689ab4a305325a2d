#include "compiler/infer/sheet_head.h"

#include "compiler/base/text.h"
#include "compiler/infer/scalars.h"
#include "compiler/infer/words.h"

namespace rulepack::compiler::infer {
namespace {

using Rows = std::span<const Row>;

Declared declared_in(const Row* types, std::size_t column) {
  const Cell* cell = types ? types->at(column) : nullptr;
  if (!cell || !cell->is_type_name()) return Declared::nothing;
  const std::string type = folded(trimmed(cell->text));
  if (type.ends_with("[]") || type.starts_with("list") || type.starts_with("array"))
    return contains(type, "str") || contains(type, "text") ? Declared::nothing : Declared::numbers;
  if (type.starts_with("str") || type.starts_with("text")) return Declared::text;
  if (type.starts_with("float") || type.starts_with("double")) return Declared::real;
  return type.starts_with("bool") ? Declared::boolean : Declared::nothing;
}

Look look_of_cell(const Cell& cell) {
  return look_of(Node(Form::plain, {}, trimmed(cell.text)).in(Syntax::sheet));
}

// Whether the column has values, and none of them is a text.
bool has_no_text(Rows rows, std::size_t column) {
  bool has_values = false;
  for (const Row& row : rows) {
    const Cell* cell = row.is_note() ? nullptr : row.at(column);
    if (!cell || cell->is_blank() || is_one_of(trimmed(cell->text), {"null", "~"})) continue;
    if (look_of_cell(*cell) == Look::text) return false;
    has_values = true;
  }
  return has_values;
}

// As in a matrix, whose corner is blank. A column of remarks has gaps.
bool has_labels_first(Rows body) {
  return !body.empty() && std::ranges::all_of(body, [](const Row& row) {
    return row.at(0) && !row.is_note() && !row.at(0)->is_blank();
  });
}

bool has_only_names(const Row& row) {
  return !row.gives_types() && std::ranges::all_of(row.cells, [](const Cell& cell) {
    return cell.is_note() || is_identifier(trimmed(cell.text));
  });
}

// The header is the first row that is about as wide as the data, which a title is not.
const Row* find_header(Rows rows) {
  const Rows top = rows.first(std::min<std::size_t>(rows.size(), 50));
  const auto breadth = [](const Row& row) {
    std::size_t columns = 0;
    for (const Cell& cell : row.cells) columns += row.cells.size() > 1 ? cell.width : 1U;
    return columns;
  };
  std::size_t widest = 0;
  for (const Row& row : top) widest = std::max(widest, row.is_note() ? 0 : breadth(row));
  const auto first = std::ranges::find_if(top, [&](const Row& row) {
    const bool is_comment =
        row.is_note() && (row.cells.size() == 1 || contains(trimmed(row.cells[0].text), " "));
    return 2 * breadth(row) > widest && !is_comment;
  });
  if (first == top.end() || std::ranges::all_of(first->cells, &Cell::is_number)) return nullptr;
  // Names, descriptions and types may stand in any order.
  const Rows near(first, std::min(first + 3, top.end()));
  const auto names = std::ranges::find_if(near, has_only_names);
  const auto types = std::ranges::find_if(near, &Row::gives_types);
  const bool has_types = types != near.end() && (types != near.begin() || !types->is_note());
  return has_types && names != near.end() && names <= types + 1 && !first->is_note() ? &*names
                                                                                     : &*first;
}

}  // namespace

Declared SheetHead::declared(std::size_t column) const {
  return declared_in(types, column);
}

std::optional<SheetHead> head_of(std::span<const Row> rows) {
  const Row* first = find_header(rows);
  if (!first) return std::nullopt;
  // The header goes down as far as its first cell is merged.
  const std::size_t lead = first->cells[first->is_note() && first->cells.size() > 1 ? 1 : 0].column;
  SheetHead head{{*first}, {first + 1, rows.data() + rows.size()}};
  while (!head.body.empty() && head.header.size() < 4 && head.body.front().at(lead) &&
         head.body.front().at(lead)->is_continued) {
    head.header.push_back(head.body.front());
    head.body = head.body.subspan(1);
  }

  const Rows near = head.body.first(std::min(head.body.size(), most_captions));
  const auto types = std::ranges::find_if(near, &Row::gives_types);
  const auto has_value = [](const Row& row) {
    return std::ranges::any_of(row.cells,
                               [](const Cell& cell) { return look_of_cell(cell) != Look::text; });
  };
  const Rows values = head.body.subspan(
      static_cast<std::size_t>(std::ranges::find_if(near, has_value) - near.begin()));
  const std::size_t captions = count_captions(head.body, [&](std::size_t column) {
    const Declared declared = declared_in(types == near.end() ? nullptr : &*types, column);
    return declared != Declared::text && declared != Declared::numbers &&
           has_no_text(values, column);
  });
  if (types != near.end() && (captions > 0 || types->is_note())) {
    head.types = &*types;
  } else if (first != rows.data() && first[-1].gives_types()) {
    head.types = first - 1;
  }
  head.body = head.body.subspan(captions);

  if (std::vector<Cell>& cells = head.header.front().cells;
      cells.front().column == 1 && has_labels_first(head.body))
    cells.insert(cells.begin(), {0, cells.front().place, std::string(blank_header)});
  return head;
}

}  // namespace rulepack::compiler::infer
