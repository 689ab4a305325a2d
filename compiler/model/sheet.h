// A CSV file or a worksheet as it was saved. Only a schema can say which row is its header, and
// what a cell means.
#pragma once

#include <string>
#include <vector>

#include "compiler/base/source_file.h"

namespace rulepack::compiler {

struct Cell {
  enum class Content : std::uint8_t { text, number, error };

  std::size_t column;  // From 0.
  Place place;
  std::string text;  // For an error, why the cell has no value: "is a date".
  Content content = Content::text;
};

// Sorted by column. Empty cells are left out.
using Row = std::vector<Cell>;

struct Sheet {
  std::string name;
  bool is_csv = false;   // A CSV file has no rows yet, since its separator is not known.
  bool is_alone = true;  // The file has no other sheet.
  std::vector<Row> rows = {};
};

// The worksheet for the root's fields that are not collections.
inline constexpr std::string_view other_fields_sheet = "(other fields)";
inline constexpr std::size_t longest_sheet_name = 31;

// A cell holds its text as it is, unless it would read as empty, null or a comment, or lose its
// spaces. Such text is written in double quotes: "", " a", "null" and "#1".
std::string cell_for_text(std::string_view text);
std::string_view text_of_cell(std::string_view cell);

}  // namespace rulepack::compiler
