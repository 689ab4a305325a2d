// Tables of cells as an .xlsx workbook.
#pragma once

#include <string>
#include <vector>

namespace rulepack::compiler {

struct OutputCell {
  std::string text;  // An empty one leaves the cell blank.
  bool is_number = false;
};

// Its first row and column stay in view, and each column is as wide as its texts.
struct Worksheet {
  std::string name;
  std::vector<std::vector<OutputCell>> rows = {};
};

// No text becomes a formula. Throws Failure if a sheet or a cell is more than a workbook can hold.
std::string xlsx_of(const std::vector<Worksheet>& sheets);

}  // namespace rulepack::compiler
