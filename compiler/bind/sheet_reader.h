// The rows of one sheet, as the tree that YAML would have given.
#pragma once

#include "compiler/bind/cells.h"
#include "compiler/bind/sheet_changes.h"
#include "compiler/bind/sheet_doubts.h"

namespace rulepack::compiler {

class SheetReader {
 public:
  // `baseline` is as for with_sheets_as_rows.
  SheetReader(const Source& source, const Position& root, const Value& baseline, Report& report);

  // A sheet is read in one of these ways. Each gives nothing if the sheet lacks its header.
  std::optional<Source> read_collection(const Field& field);
  std::optional<Source> read_list(const Field& field);
  // Here each row names a field, and has its value in the next cell.
  std::optional<Source> read_other_fields();

 private:
  using CellTest = std::function<bool(const Cell&)>;
  using RowGroup = std::span<const Row* const>;

  // Finds the first row with such a cell and returns the cell, or null.
  const Cell* take_header(const CellTest& is_header);
  // Writes blank_header into an empty first cell of the header, if a field has that name.
  void name_blank_header(bool has_field);
  // The rows below the header that are no notes. `key` is the header of the ids, or null.
  std::vector<const Row*> rows_of_values(const Columns& columns, const Cell* key, const Type& type);
  // The cell, unless it is blank or is a part of the header.
  const Cell* value_at(const Row& row, std::size_t column) const;
  std::vector<PlacedCell> cells_in(RowGroup rows, const Columns& columns) const;
  std::vector<CellValue> values_of(std::span<const PlacedCell> cells) const;
  void doubt(std::span<const PlacedCell> cells, std::span<const CellValue> kept,
             const Trail& at) const;
  std::optional<Node> id_made_of(std::span<const CellValue> values, const Type& collection);
  void read_entry(RowGroup rows, const Field& collection, const Cell* key, const Columns& columns,
                  SheetChanges& changes);
  void add_members(std::span<const CellValue> values, std::size_t depth);
  Source finish();

  const Source& source_;
  const Position& root_;
  const Value& baseline_;
  Report& report_;
  TreeBuilder tree_;
  CellReader cells_;
  SheetDoubts doubts_;
  std::vector<Row> csv_rows_;
  std::vector<Row> own_header_;  // A copy of the header, if it had to be changed.
  const Row* above_ = nullptr;   // The row before the header.
  std::span<const Row> header_;
  std::span<const Row> body_;
};

}  // namespace rulepack::compiler
