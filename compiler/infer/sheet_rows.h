// Reads a sheet without a schema, the way that bind/sheet_reader.h will read it with one.
#pragma once

#include <optional>

#include "compiler/model/sheet.h"
#include "compiler/model/source.h"

namespace rulepack::compiler::infer {

struct SheetRows {
  // Its root is a list with an object for each row. For the sheet of other fields it is one object.
  Source source;
  // The columns that have values but will not be read, since they lack a header or are notes.
  std::vector<std::string> unread_columns = {};
  std::vector<Place> note_rows = {};   // Those that begin with #, but have further cells.
  std::vector<Place> null_cells = {};  // They say null, which may have been meant as a text.
};

// Gives nothing if the sheet has no row that could be its header. Throws Failure.
std::optional<SheetRows> rows_of_sheet(const Source& sheet);

}  // namespace rulepack::compiler::infer
