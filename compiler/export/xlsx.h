// Tables of cells as an .xlsx workbook.
#pragma once

#include <string>
#include <vector>

namespace rulepack::compiler {

struct OutputCell {
  std::string text;  // Empty text leaves the cell blank.
  bool is_number = false;
};

// The first row and column are frozen, and each column is as wide as its longest text.
struct Worksheet {
  std::string name;
  std::vector<std::vector<OutputCell>> rows = {};
};

// No text becomes a formula. Throws Failure if a sheet or a cell is more than a workbook can hold.
std::string xlsx_of(const std::vector<Worksheet>& sheets);

}  // namespace rulepack::compiler
