#include "compiler/infer/sheet_rows.h"

#include <set>

#include "compiler/base/decimal.h"
#include "compiler/base/format.h"
#include "compiler/bind/sheet_columns.h"
#include "compiler/infer/keys.h"
#include "compiler/infer/sheet_head.h"
#include "compiler/infer/words.h"
#include "compiler/syntax/sheets.h"
#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler::infer {
namespace {

using Rows = std::span<const Row>;

// A field, and the columns that fill it or else the fields inside it.
struct Header {
  std::string_view name;
  Place place;
  std::vector<std::size_t> columns = {};
  std::vector<Header> inner = {};
  bool is_list = false;
  Declared declared = Declared::nothing;
};

// The items of "1, 2" or "[1, 2]".
std::vector<std::string_view> numbers_in(const Cell& cell) {
  std::string_view text = trimmed(cell.text);
  if (text.starts_with('[') && text.ends_with(']')) text = trimmed(text.substr(1, text.size() - 2));
  std::vector<std::string_view> items =
      text.empty() ? std::vector<std::string_view>() : split(text, ",");
  std::ranges::transform(items, items.begin(), trimmed);
  return items;
}

class RowReader {
 public:
  RowReader(const Source& sheet, bool has_decimal_commas)
      : tree_(sheet.file, Syntax::sheet), has_decimal_commas_(has_decimal_commas) {}

  SheetRows read(const SheetHead& head) {
    const std::vector<Heading> headings = headings_in(head.header, nullptr);
    const Place start = head.header.front().cells.front().place;
    if (headings.size() > most_fields)
      throw Failure(codes::too_large, start,
                    formatted("init takes sheets of at most {}", counted(most_fields, "column")));
    for (const Row& row : head.body) {
      if (!row.is_note()) {
        rows_.push_back(&row);
      } else if (row.cells.size() > 1 && !row.at(0)->text.starts_with("##")) {
        result_.note_rows.push_back(row.at(0)->place);
      }
    }
    for (const Heading& heading : headings)
      add_heading(heading, headings, head.declared(heading.number));

    tree_.open(Form::list, start);
    add_rows();
    tree_.add(tree_.close());
    result_.source = tree_.finish();
    result_.unread_columns = unread_columns();
    return std::move(result_);
  }

  // Each row of this sheet names a field, and has its value in the next cell.
  SheetRows read_other_fields(Rows rows) {
    Row values;
    for (const Row& row : rows.subspan(1)) {
      if (row.is_note() || !row.at(0)) continue;
      header_at(split(trimmed(row.at(0)->text), "."), row.at(0)->place)
          .columns.push_back(++values.width);
      if (row.at(1)) values.cells.emplace_back(*row.at(1)).column = values.width;
    }
    const Row* only = &values;
    add_object(top_, {&only, 1}, true);
    return {tree_.finish()};
  }

 private:
  using Run = std::span<const Row* const>;

  // "#" and "# of players" are no notes if numbers stand under them.
  bool is_note(const Cell& header) const {
    const auto has_number = [&](const Row* row) {
      return row->at(header.column) && row->at(header.column)->is_number();
    };
    return header.is_note() && 2 * std::ranges::count_if(rows_, has_number) <= std::ssize(rows_);
  }

  // Makes the headers on the way, if they are new.
  Header& header_at(const std::vector<std::string_view>& steps, Place place) {
    if (steps.size() >= max_depth) throw nested_too_deep(place);
    Header* at = &top_;
    for (const std::string_view step : steps) {
      const auto found = std::ranges::find(at->inner, step, &Header::name);
      at = found != at->inner.end() ? &*found
                                    : &at->inner.emplace_back(Header{tree_.keep(step), place});
    }
    return *at;
  }

  void add_heading(const Heading& heading, std::span<const Heading> all, Declared declared) {
    const Cell& first = *heading.cells.front();
    if (std::ranges::any_of(heading.cells, [&](const Cell* cell) { return is_note(*cell); }))
      return;
    const std::string_view text = trimmed(first.text);
    std::vector<std::string_view> steps = split(text, ".");
    const auto is_the_group = [&](const Heading& other) {
      const std::string_view group = trimmed(other.cells.front()->text);
      return text.starts_with(group) && text.substr(group.size()).starts_with('.');
    };
    if (steps.size() > 1 &&
        (!std::ranges::all_of(steps, is_identifier) || std::ranges::any_of(all, is_the_group)))
      steps = {text};
    if (heading.cells.size() > 1 && first.width > 1)
      steps.push_back(trimmed(heading.cells[1]->text));
    Header& header = header_at(steps, first.place);
    header.columns.push_back(heading.number);
    header.is_list = header.columns.size() > 1;
    header.declared = declared == Declared::numbers && !has_only_numbers(heading.number)
                          ? Declared::nothing
                          : declared;
    read_.insert(heading.number);
  }

  // The rows that one merged id covers are one entry.
  std::vector<Run> runs() const {
    const auto rank = [](const Header& header) { return rank_as_key(header.name).value_or(npos); };
    const auto id = std::ranges::min_element(top_.inner, {}, rank);
    const bool has_id = id != top_.inner.end() && rank(*id) != npos && !id->columns.empty();
    std::vector<Run> all;
    for (const Row* const& row : rows_) {
      const Cell* cell = has_id ? row->at(id->columns.front()) : nullptr;
      const auto is_own_value = [&](const Cell& each) {
        return !each.is_continued && !each.is_blank() && read_.contains(each.column);
      };
      if (std::ranges::none_of(row->cells, is_own_value)) continue;
      if (cell && cell->is_continued && !all.empty()) {
        all.back() = {all.back().data(), &row + 1};
      } else {
        all.emplace_back(&row, 1);
      }
    }
    return all;
  }

  void add_rows() {
    const std::vector<Run> all = runs();
    for (const Run& run : all) {
      if (run.size() > 1) find_lists(top_, run);
    }
    // The first row has every field, so that a column with no values still becomes one.
    if (all.empty()) add_object(top_, {}, true);
    for (const Run& run : all) add_object(top_, run, &run == all.data());
  }

  void find_lists(Header& header, Run run) {
    header.is_list = header.is_list || cells_under(header, run).size() > 1;
    for (Header& inner : header.inner) find_lists(inner, run);
  }

  std::span<const Cell* const> cells_under(const Header& header, Run run) {
    cells_.clear();
    for (const Row* row : run) {
      for (const std::size_t column : header.columns) {
        const Cell* cell = row->at(column);
        if (cell && !cell->is_blank() && cell->content != Cell::Content::error &&
            (!cell->is_continued || row == run.front()))
          cells_.push_back(cell);
      }
    }
    return cells_;
  }

  void add_object(const Header& table, Run run, bool has_every_field) {
    tree_.open(Form::object, table.place);
    for (const Header& field : table.inner) {
      const std::span<const Cell* const> cells = cells_under(field, run);
      if (cells.empty() && field.inner.empty() && !has_every_field) continue;
      tree_.add({Form::plain, field.place, field.name});
      if (!field.inner.empty()) {
        add_object(field, run, has_every_field);
      } else if (field.declared == Declared::numbers) {
        tree_.open(Form::list, field.place);
        for (const Cell* cell : cells) {
          for (const std::string_view number : numbers_in(*cell))
            tree_.add({Form::plain, cell->place, tree_.keep(number)});
        }
        tree_.add(tree_.close());
      } else if (field.is_list) {
        tree_.open(Form::list, field.place);
        for (const Cell* cell : cells) tree_.add(node_of(*cell, field.declared));
        tree_.add(tree_.close());
      } else {
        tree_.add(cells.empty() ? Node(Form::null, field.place)
                                : node_of(*cells.front(), field.declared));
      }
    }
    tree_.add(tree_.close());
  }

  bool has_only_numbers(std::size_t column) const {
    const auto is_number = [](std::string_view text) { return Decimal::parse(text).has_value(); };
    return !has_decimal_commas_ && std::ranges::all_of(rows_, [&](const Row* row) {
      return !row->at(column) || std::ranges::all_of(numbers_in(*row->at(column)), is_number);
    });
  }

  // The node is spelt so that it looks like a value of its declared type.
  Node node_of(const Cell& cell, Declared declared) {
    std::string text(trimmed(cell.text));
    if (is_one_of(text, {"null", "~"})) {
      result_.null_cells.push_back(cell.place);
      return {Form::null, cell.place};
    }
    if (declared == Declared::text || text_of_cell(text) != text)
      return {Form::quoted, cell.place, tree_.keep(text_of_cell(text))};
    if (has_decimal_commas_ && !contains(text, ".")) {
      std::string number = text;
      std::ranges::replace(number, ',', '.');
      if (Decimal::parse(number)) text = number;
    }
    if (declared == Declared::real && is_digits(text)) text += ".0";
    if (declared == Declared::boolean && is_one_of(text, {"0", "1"}))
      text = text == "1" ? "true" : "false";
    return {Form::plain, cell.place, tree_.keep(text)};
  }

  std::vector<std::string> unread_columns() const {
    std::set<std::size_t> numbers;
    for (const Row* row : rows_) {
      for (const Cell& cell : row->cells) {
        if (!read_.contains(cell.column) && !cell.is_blank()) numbers.insert(cell.column);
      }
    }
    std::vector<std::string> letters;
    letters.reserve(numbers.size());
    for (const std::size_t number : numbers) letters.push_back(column_letters(number));
    return letters;
  }

  TreeBuilder tree_;
  bool has_decimal_commas_;
  SheetRows result_{};
  Header top_{};
  std::set<std::size_t> read_;    // The columns that have a header.
  std::vector<const Row*> rows_;  // Those of the body that are no notes.
  std::vector<const Cell*> cells_;
};

}  // namespace

std::optional<SheetRows> rows_of_sheet(const Source& sheet) {
  CsvTable csv{0};
  if (sheet.sheet->is_csv)
    csv = split_csv(*sheet.file, [](const Row& row) { return row.cells.size() > 1; });
  const Rows rows = sheet.sheet->is_csv ? csv.rows : sheet.sheet->rows;
  RowReader reader(sheet, has_decimal_commas(csv.separator));
  if (sheet.sheet->holds_other_fields() && !rows.empty()) return reader.read_other_fields(rows);
  const std::optional<SheetHead> head = head_of(rows);
  return head ? std::optional(reader.read(*head)) : std::nullopt;
}

}  // namespace rulepack::compiler::infer
