// Warnings for a sheet that can be read, but may not say what it seems to. None changes the result,
// and each must stay quiet on ordinary files.
#pragma once

#include "compiler/bind/sheet_columns.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

struct SheetDoubts {
  Report& report;
  bool is_in_mod;
  char separator = 0;  // Of a CSV file.

  // A row that is passed over for its first cell. `key` is the column of the ids, if there is one.
  void about_note(const Row& row, const Columns& columns, const Cell* key, const Type& type) const;
  // Values that have slipped into the next column of a CSV file.
  void about_widths(std::span<const Row* const> rows, const Row& header,
                    const Columns& columns) const;
  // Cells that are merged over other columns, or that stand unread under a header that is or was
  // merged.
  void about_merges(const Row& row, const Columns& columns, const Cell* key) const;
  // A row that is read as a new entry, but looks like a header, a row of types or a sum.
  void about_entry(const Row& row, const Cell& id, const Cell& key, const Trail& at) const;
  // The cells of one column in one entry or item, which is at `at`.
  void about_values(std::span<const PlacedCell> cells, const Trail& at) const;
  void about_id(const Cell& id, const Type& type, const Trail& at) const;
};

}  // namespace rulepack::compiler
