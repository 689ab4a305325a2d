#include "compiler/bind/sheet_doubts.h"

#include <cmath>

#include "compiler/base/decimal.h"
#include "compiler/bind/cells.h"
#include "compiler/bind/doubts.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// Each function that is named for a doubt gives its message, or "" if it has none.

std::string format_doubt(const Cell& cell, const Type& type, bool is_in_mod) {
  const bool may_show_two_items =
      type.kind == Kind::list && is_digits(cell.text) && cell.text.size() > 3;
  if (cell.content == Cell::Content::styled && (type.kind == Kind::text || may_show_two_items)) {
    return formatted(
        "this cell holds {}, and any other zeros or commas in it are only its format; to keep "
        "them, format the cell as text and type it again",
        cell.text);
  }
  const auto number =
      cell.content == Cell::Content::percent ? Decimal::parse(cell.text) : std::nullopt;
  if (!number || (type.kind == Kind::real && !is_in_mod)) return "";
  const double shown = (*number * *Decimal::parse("100")).to_double();
  const std::string relative =
      formatted("{}= {}%", shown < 0 ? '-' : '+', number_text(std::abs(shown)));
  return formatted(
      "this cell shows {}%, but is read as {}; {}", number_text(shown), cell.text,
      is_in_mod && type.is_number()
          ? formatted("to change the value by that much, type '{} with the apostrophe, "
                      "and to set it, format the cell as a number",
                      relative)
          : "format the cell as a number or as text, and type it again");
}

// A spreadsheet keeps 15 digits of a number, and writes a long one into a CSV file as 1.23457E+11.
std::string lost_digits_doubt(const Cell& cell, const Type& type) {
  if (type.kind != Kind::integer && type.kind != Kind::text) return "";
  std::string_view text = trimmed(cell.text);
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t power =
      text.size() > 6 && is_digit(text[0]) && contains(".,", text.substr(1, 1)) ? text.find("E+")
                                                                                : npos;
  const bool is_abridged = power != npos && is_digits(text.substr(2, power - 2)) &&
                           is_digits(text.substr(power + 2)) && text.size() == power + 4 &&
                           text.substr(power + 2) >= "11";
  const bool is_rounded = cell.content != Cell::Content::text && text.size() > 15 &&
                          is_digits(text) && text.find_last_not_of('0') >= 12 &&
                          text.find_last_not_of('0') < 15;
  if (!is_abridged && !is_rounded) return "";
  return formatted(
      "{} has probably lost its last digits in a spreadsheet; format the cell as text, "
      "and type the number again",
      trimmed(cell.text));
}

// In CSV a quote is doubled, but some programs put a backslash before it.
std::string backslash_doubt(const Cell& cell) {
  const std::string_view source = trimmed(cell.place.text());
  if (!source.starts_with('"')) return "";
  for (std::size_t at = source.find("\\\""); at != npos; at = source.find("\\\"", at + 1)) {
    if (at + 2 < source.size() && source[at + 2] != '"')
      return R"(this cell keeps its backslashes and quotes; in CSV, a quote inside quotes is "", not \")";
  }
  return "";
}

bool has_comma_between_digits(std::string_view text) {
  for (std::size_t at = text.find(',', 1); at != npos && at + 1 < text.size();
       at = text.find(',', at + 1)) {
    if (is_digit(text[at - 1]) && is_digit(text[at + 1])) return true;
  }
  return false;
}

std::string list_doubt(std::string_view text, const Type& type, char separator) {
  const bool has_tight_digits = has_comma_between_digits(text);
  if (has_tight_digits && has_decimal_commas(separator) && type.element->kind == Kind::real)
    return "in a list, a comma separates items; write a decimal with a point, and a space after "
           "each comma";
  // Parsing costs more than all else in a row, and most lists have nothing to doubt.
  if (!has_tight_digits && text.find_first_of("|;") == npos && std::ranges::all_of(text, is_ascii))
    return "";
  const auto list = parse_inline(text, type);
  const std::span<const Node> items = list ? list->root.items() : std::span<const Node>();
  if (items.size() == 1 && items[0].form() == Form::plain && !contains(text, "\n") &&
      looks_like_items(items[0].text())) {
    return formatted(
        "{} is one item; separate items with commas or line breaks, or put the one item in quotes",
        in_quotes(text));
  }
  const std::vector<ItemDoubt> doubts =
      list ? doubts_about_items(list->root) : std::vector<ItemDoubt>();
  return doubts.empty() ? "" : doubts.front().message;
}

std::string cell_doubt(const Cell& cell, const Type& type, const SheetDoubts& sheet) {
  const std::string_view text = trimmed(cell.text);

  if (type.kind == Kind::real && has_decimal_commas(sheet.separator) && !contains(text, ",") &&
      may_have_thousands(text) && !text.starts_with('0'))
    return formatted("{} is read as a decimal; if its point separates thousands, leave that out",
                     text);
  std::string doubt = format_doubt(cell, type, sheet.is_in_mod);
  if (doubt.empty())
    doubt = lost_digits_doubt(cell, type.kind == Kind::list ? *type.element : type);
  if (doubt.empty() && sheet.separator != 0) doubt = backslash_doubt(cell);
  if (doubt.empty() && type.kind == Kind::list) doubt = list_doubt(text, type, sheet.separator);
  return doubt;
}

// The second half of a value that a separator may have split, as in 1,500 or `Rope, long`.
const Cell* split_off_in(const Row& row, char separator, bool is_too_wide) {
  for (std::size_t i = 1; i < row.cells.size() && separator == ','; ++i) {
    const Cell& left = row.cells[i - 1];
    const Cell& right = row.cells[i];
    if (left.column + 1 != right.column || right.place.text() != right.text) continue;
    const bool splits_number = is_digit(left.place.text().back()) && is_digit(right.text.front()) &&
                               Decimal::parse(trimmed(left.text));
    const bool splits_words =
        right.text.starts_with(' ') && !left.text.starts_with(' ') && left.column > 0;
    if (is_too_wide ? splits_number || splits_words : splits_number && right.text == "000")
      return &right;
  }
  return nullptr;
}

// A header that was merged over a list's columns is left on only the first of them in a CSV file.
bool looks_like_item(const Cell& cell, const Type& list) {
  const std::string_view text = trimmed(cell.text);
  if (list.element->is_number()) return Decimal::parse(text).has_value();
  return !text.empty() && !cell.is_note() && !contains(text, " ");
}

}  // namespace

void SheetDoubts::about_note(const Row& row, const Columns& columns, const Cell* key,
                             const Type& type) const {
  const Cell& first = row.cells.front();
  const std::string_view rest = trimmed(first.text).substr(1);
  if (!key || !first.is_note() || rest.empty() || is_blank(rest.front()) || rest.starts_with('#'))
    return;
  // `#rope` is a row that was switched off, whereas `#001` may well be an id.
  const bool may_be_value =
      key->column == 0
          ? type.key.type->kind == Kind::text &&
                (is_digits(rest) || (rest.size() == 6 && hex_digits(rest, 6))) &&
                row.cells.size() > 1
          : (is_digits(rest) || (columns.at(0) && columns.at(0)->type().kind == Kind::text)) &&
                row.at(key->column);
  if (!may_be_value) return;
  report.add_once(
      codes::doubtful_value, first.place, {},
      formatted("this row is not read, since it begins with #; if {} is a value, put double "
                "quotes around it in the cell, and if the row is a note, a space after the #",
                shortened(trimmed(first.text), 40)));
}

void SheetDoubts::about_widths(std::span<const Row* const> rows, const Row& header,
                               const Columns& columns) const {
  // Some programs end every row with a separator, but not the header.
  const bool are_alike = rows.size() > 2 && std::ranges::all_of(rows, [&](const Row* row) {
                           return row->width == rows[0]->width;
                         });
  for (const Row* row : separator != 0 ? rows : std::span<const Row* const>()) {
    const Cell& last = row->cells.back();
    const bool is_too_wide = row->width > header.width && !last.is_note();
    const Cell* spilt = is_too_wide && last.column >= header.width
                            ? &last
                            : split_off_in(*row, separator, is_too_wide && !are_alike);
    if (!spilt || (!is_too_wide &&
                   !(columns.at(spilt->column) && columns.at(spilt->column)->type().is_number())))
      continue;
    report.add(
        codes::doubtful_value, spilt->place, {},
        is_too_wide
            ? "this row has more cells than the header; a cell with a separator in it needs quotes"
            : "this 000 is a cell of its own; write the number before it without a comma");
  }
}

void SheetDoubts::about_merges(const Row& row, const Columns& columns, const Cell* key) const {
  for (const Cell& cell : row.cells) {
    if (const Column* column = columns.covering(cell.column); column && !cell.is_blank()) {
      report.add_once(codes::doubtful_value, cell.place, {},
                      formatted("this cell is not read: the header {} covers it, but is no list",
                                to_text(column->path)));
    }
    if (const Column* list = columns.list_before(cell.column);
        list && looks_like_item(cell, list->type())) {
      report.add_once(codes::doubtful_value, cell.place, {},
                      formatted("this cell is not read, since its column has no header; if it is "
                                "an item of {0}, write {0} "
                                "above it too, and if it is a note, #",
                                to_text(list->path)));
    }
    const Column* own = columns.at(cell.column);
    const bool is_id = key && cell.column == key->column;
    const std::size_t end = (own || is_id) && !cell.is_continued
                                ? std::min(cell.column + cell.width, columns.size())
                                : 0;
    for (std::size_t number = cell.column + 1; number < end; ++number) {
      const Column* other = columns.at(number);
      if (!other || other == own) continue;
      report.add_once(
          codes::doubtful_value, cell.place, {},
          formatted(
              "this cell is merged over the column {}, but counts only for its first column; {}",
              to_text(other->path),
              is_id ? "if it is a heading, begin it with #" : "give each column its own cell"));
      break;
    }
  }
}

void SheetDoubts::about_entry(const Row& row, const Cell& id, const Cell& key,
                              const Trail& at) const {
  const std::string_view text = trimmed(id.text);
  std::string_view likely;
  if (is_one_of(text, {"Total", "TOTAL", "Totals", "Sum", "SUM", "Average"})) {
    likely = "sums up the others";
  } else if (text.size() == trimmed(key.text).size() && folded(text) == folded(trimmed(key.text))) {
    likely = "repeats the header";
  } else if (id.is_type_name() && row.gives_types()) {
    likely = "gives the columns' types";
  } else {
    return;
  }
  report.add(codes::doubtful_entry, id.place, at.path(),
             formatted("this row is read as an entry with the id {}; if it {}, begin it with #",
                       text, likely));
}

void SheetDoubts::about_values(std::span<const PlacedCell> cells, const Trail& at) const {
  const Column& column = *cells.front().column;
  const Type& type = column.type();
  const auto warn = [&](const Cell& cell, std::string message) {
    if (message.empty()) return;
    Path path = at.path();
    path.insert(path.end(), column.path.begin(), column.path.end());
    report.add_once(codes::doubtful_value, cell.place, std::move(path), std::move(message));
  };
  const bool has_numbers = type.kind == Kind::list && type.element->is_number();
  for (const PlacedCell& each : cells)
    warn(*each.cell, cell_doubt(*each.cell, type_of_each(cells), *this));
  if (has_numbers && cells.back().ordinal >= cells.size())
    warn(*cells.back().cell,
         "a cell before this one is blank, so this item moves forward in its list; fill the gap");
}

void SheetDoubts::about_id(const Cell& id, const Type& type, const Trail& at) const {
  if (std::string doubt = cell_doubt(id, type, *this); !doubt.empty())
    report.add_once(codes::doubtful_value, id.place, at.path(), std::move(doubt));
}

}  // namespace rulepack::compiler
