// The sheets of a workbook, as rows of cells.
#include "compiler/syntax/archive.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/sheets.h"
#include "compiler/syntax/workbook_cells.h"

namespace rulepack::compiler {
namespace {

// Both count from 1, and are 0 where the text has none.
struct Address {
  std::size_t column = 0;
  std::size_t row = 0;
};

Address address_in(std::string_view text) {
  Address address;
  for (int left = 3; left > 0 && !text.empty() && is_capital(text.front()); --left)
    address.column =
        address.column * 26 + static_cast<std::size_t>(take_prefix(text, 1)[0] - 'A') + 1;
  address.row = count_in(text, 0);
  return address;
}

using RowsByNumber = std::map<std::size_t, Row>;

class WorkbookReader {
 public:
  WorkbookReader(const std::string& path, std::string bytes)
      : parts_(path, std::move(bytes)),
        main_(parts_.links_of("")["officeDocument"]),
        book_(parts_.read(main_)),
        links_(parts_.links_of(main_)),
        cells_(parts_, book_.document_element(), links_) {}

  std::vector<Source> read() {
    const auto sheets = elements_in(element_in(book_.document_element(), "sheets"), "sheet");
    if (sheets.empty()) throw parts_.damaged("it has no sheets");
    std::vector<Source> sources;
    std::set<std::string> seen;
    for (const Element sheet : sheets) {
      const std::string& target = links_['#' + std::string(attribute_of(sheet, "id"))];
      std::string name = with_invalid_utf8_replaced(attribute_of(sheet, "name"));
      if (name.empty() || !seen.insert(target).second)
        throw parts_.damaged("its sheets are in disorder");
      const bool is_hidden = !is_one_of(attribute_of(sheet, "state"), {"", "visible"});
      sources.push_back(read_sheet({std::move(name), false, sheets.size() == 1, is_hidden},
                                   parts_.read(target).document_element()));
    }
    return sources;
  }

 private:
  // Shared texts and merged cells count for each use, and each line of a cell may be an item.
  void count(std::size_t cells, std::size_t bytes) {
    enforce_value_count(parts_.path(), cell_count_ += cells);
    mod_limit.enforce(parts_.path(), text_size_ += bytes);
  }

  Row read_row(Element element) {
    Row row;
    std::size_t column = 0;  // From 1. A cell without an address follows the previous one.
    for (const Element each : elements_in(element, "c")) {
      const std::size_t named = address_in(attribute_of(each, "r")).column;
      if (named != 0 && named <= column) throw parts_.damaged("its cells are in disorder");
      column = std::max(named, column + 1);
      Cell cell = cells_.read(each);
      if (cell.text.empty()) continue;
      if (find_invalid_utf8(cell.text) != npos) throw parts_.damaged("a cell's text is not UTF-8");
      count(1 + static_cast<std::size_t>(std::ranges::count(cell.text, '\n')), cell.text.size());
      cell.column = column - 1;
      row.cells.push_back(std::move(cell));
    }
    return row;
  }

  RowsByNumber read_rows(Element data) {
    RowsByNumber rows;
    std::size_t number = 0;
    for (const Element element : elements_in(data, "row")) {
      number = count_in(attribute_of(element, "r"), number + 1);
      Row row = read_row(element);
      if (row.cells.empty()) continue;
      if (number <= (rows.empty() ? 0 : rows.rbegin()->first) || number > most_sheet_rows)
        throw parts_.damaged("its rows are in disorder");
      rows.emplace_hint(rows.end(), number, std::move(row));
    }
    return rows;
  }

  // Makes the file that stands for the sheet in diagnostics, and gives each cell its place there.
  SharedFile place_cells(const std::string& sheet, RowsByNumber& rows) {
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.rbegin()->first);
    count(0, widths.size());
    for (const auto& [number, row] : rows)
      count(0, widths[number - 1] = row.cells.back().column + 1);
    auto file = std::make_shared<const SourceFile>(parts_.path(), sheet, widths);
    std::size_t cells_above = 0;
    for (auto& [number, row] : rows) {
      for (Cell& cell : row.cells)
        cell.place = place_in(*file, cells_above + number - 1 + cell.column);
      cells_above += widths[number - 1];
    }
    return file;
  }

  // Puts the first cell of a range such as "B2:C4" into each of its rows that has anything else.
  // Whatever other values the range covers cannot be seen, so they go.
  void merge(std::string_view range, RowsByNumber& rows) {
    const Address first = address_in(range);
    const Address last = address_in(range.substr(range.find(':') + 1));
    if (first.column == 0 || last.column < first.column) return;
    std::optional<Cell> shown;
    for (auto at = rows.lower_bound(first.row); at != rows.end() && at->first <= last.row; ++at) {
      std::vector<Cell>& cells = at->second.cells;
      if (const Cell* own = at->first == first.row ? at->second.at(first.column - 1) : nullptr) {
        shown = *own;
        shown->width = static_cast<std::uint16_t>(last.column - first.column + 1);
      }
      count(1 + cells.size() / 64, shown ? shown->text.size() : 0);
      const auto gap =
          cells.erase(std::ranges::lower_bound(cells, first.column - 1, {}, &Cell::column),
                      std::ranges::lower_bound(cells, last.column, {}, &Cell::column));
      if (!shown) continue;
      cells.insert(gap, *shown);
      shown->is_continued = true;
    }
  }

  Source read_sheet(Sheet sheet, Element root) {
    const std::size_t earlier_cells = cell_count_;
    RowsByNumber rows = read_rows(element_in(root, "sheetData"));
    const SharedFile file = place_cells(sheet.name, rows);
    for (const Element range : elements_in(element_in(root, "mergeCells"), "mergeCell"))
      merge(attribute_of(range, "ref"), rows);
    for (auto& [number, row] : rows) {
      if (!row.cells.empty()) sheet.rows.push_back(std::move(row));
    }
    return {file,
            {},
            {},
            0,
            cell_count_ - earlier_cells,
            std::make_shared<const Sheet>(std::move(sheet))};
  }

  WorkbookParts parts_;
  std::string main_;
  pugi::xml_document book_;
  std::map<std::string, std::string> links_;
  WorkbookCells cells_;
  std::size_t text_size_ = 0;
  std::size_t cell_count_ = 0;
};

}  // namespace

std::vector<Source> read_xlsx(const std::string& path, std::string bytes, Report& /*report*/) {
  if (!looks_like_zip(bytes)) {
    throw Failure(
        codes::bad_sheet, path,
        "this is no .xlsx workbook, or it has a password; save it again as a plain .xlsx");
  }
  return WorkbookReader(path, std::move(bytes)).read();
}

}  // namespace rulepack::compiler
