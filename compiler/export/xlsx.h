// Tables of cells as an .xlsx workbook.
#pragma once

#include <string>
#include <vector>

namespace rulepack::compiler {

struct OutputCell {
  std::string text;  // Empty text leaves the cell blank.
  bool is_number = false;
};

// What a spreadsheet offers in some cells of one column. It never refuses what is typed there.
struct InputHint {
  std::string cells;         // "B1", or "B2:B1048576".
  std::string help = {};     // Shown while the cell is selected.
  std::string choices = {};  // For a drop-down: a formula from one of the two functions below.
};

// Returns "" if the words are more than a formula can hold.
std::string choices_among(const std::vector<std::string>& words);
// The cells of a column, from its second row to `last_row`.
std::string choices_in(std::string_view sheet, std::size_t column, std::size_t last_row);

// The first row and column are frozen, and each column is as wide as its longest text.
struct Worksheet {
  std::string name;
  std::vector<std::vector<OutputCell>> rows = {};  // No row is longer than the first.
  // The columns in which whatever is typed stays text, so that 1/2 does not become a date.
  std::vector<bool> is_text_column = {};
  std::vector<InputHint> hints = {};
  bool is_hidden = false;
};

inline constexpr std::size_t longest_cell = 32767;  // In code points.

// No text becomes a formula. Throws Failure if a sheet or a cell is more than a workbook can hold.
std::string xlsx_of(const std::vector<Worksheet>& sheets);

}  // namespace rulepack::compiler
