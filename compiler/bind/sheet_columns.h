// What the headers of a sheet mean, and which cells stand under each.
#pragma once

#include "compiler/language/position.h"
#include "compiler/model/sheet.h"

namespace rulepack::compiler {

// A header such as size.w, with the position that it leads to in an empty entry. A list may have
// one Column for several columns of the sheet.
struct Column {
  Path path;
  std::optional<Position> position;  // Nothing for a directive.
  Place header;

  // A directive's cell is text, or a list of texts for $was.
  const Type& type() const;
};

// All that stands above one column. In a header of two rows, that may be `yields` and then `food`.
struct Heading {
  std::size_t number;
  std::vector<const Cell*> cells = {};  // None for a column that is read otherwise, as the ids are.
  bool is_covered = false;  // It is the heading of the column before, merged over this one too.
  const Cell* above =
      nullptr;  // A cell over the header that may be the name of this column's group.
};

// The headings of a header's rows, from left to right. `above` is the row before those, or null.
std::vector<Heading> headings_in(std::span<const Row> header, const Row* above);

inline Node node_of(const Cell& header) {
  return Node(Form::plain, header.place, header.text).in(Syntax::sheet);
}

// The field of the table that the cell would lead into if it were a header, or null.
const Field* field_named_by(const Cell& cell, const Position& table);

struct PlacedCell {
  const Column* column;
  const Cell* cell;
  std::size_t ordinal;  // Which of its list's columns it is in, from 0.
};

class Columns {
 public:
  // Reports the headings that mean nothing in the table, and those that repeat.
  Columns(std::span<const Heading> headings, const Position& table, Report& report);
  Columns(const Columns&) = delete;
  Columns& operator=(const Columns&) = delete;

  std::size_t size() const { return slots_.size(); }
  // Null for a column that is not read.
  const Column* at(std::size_t number) const;
  // Returns the Column of the merged header that covers this unread column, or null.
  const Column* covering(std::size_t number) const;
  // For a column with no header: the list whose header is the last before it, or null.
  const Column* list_before(std::size_t number) const;
  // Adds the cell to `placed` unless it is blank, or its column is not read.
  void place(const Cell& cell, std::size_t number, std::vector<PlacedCell>& placed) const;

 private:
  struct Slot {
    const Column* column = nullptr;
    std::size_t ordinal = 0;
    std::size_t last_headed =
        0;  // The number of this column, or of the last before it with a header.
  };

  // Sorted by path, so that the columns of one sub-table are together.
  std::vector<Column> columns_;
  std::vector<Slot> slots_;  // By the number of the sheet's column.
};

}  // namespace rulepack::compiler
