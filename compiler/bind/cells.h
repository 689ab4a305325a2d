// What one cell of a sheet says, as the node that YAML would have given.
#pragma once

#include <optional>

#include "compiler/base/report.h"
#include "compiler/model/sheet.h"
#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler {

struct CellReader {
  TreeBuilder& tree;  // It owns the nodes that are made.
  Report& report;
  bool has_decimal_commas = false;

  // Gives nothing for a blank cell, or after reporting an error.
  std::optional<Node> read(const Cell& cell, const Type& type) const;
};

}  // namespace rulepack::compiler
