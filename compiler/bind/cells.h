// What the cells of a sheet say, as the nodes that YAML would have given.
#pragma once

#include <optional>

#include "compiler/base/report.h"
#include "compiler/bind/sheet_columns.h"
#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler {

// Reports a cell that has no value, such as #N/A, and tells whether it did.
bool refuse_faulty(const Cell& cell, Report& report);

// What each of one column's cells is read as. Where several fill a list of numbers, each is one
// number, so that 2,5 is not two items.
const Type& type_of_each(std::span<const PlacedCell> cells);

// 1.000 and 1,000 are a thousand in some countries and one in others.
bool may_have_thousands(std::string_view text);

// Parses the text of a cell that holds a list or a table, whose outer brackets are optional. The
// places are those of a text of its own. Gives nothing if the text is no such YAML.
std::optional<Source> parse_inline(std::string_view text, const Type& type);

struct CellReader {
  TreeBuilder& tree;  // It owns the nodes that are made.
  Report& report;
  bool has_decimal_commas = false;

  // Both give nothing for a blank cell, or after reporting an error.
  std::optional<Node> read(const Cell& cell, const Type& type) const;
  // The cells of one column in one entry. Only a list can have several.
  std::optional<Node> read(std::span<const PlacedCell> cells) const;
};

}  // namespace rulepack::compiler
