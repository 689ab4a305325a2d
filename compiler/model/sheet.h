// A CSV file or a worksheet as it was saved, and the conventions that its reader and writer share.
// Only a schema can say which row is the header, and what a cell means.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct Cell {
  enum class Content : std::uint8_t {
    text,
    number,
    percent,  // A number that is shown a hundred times larger: 0.1 as 10%.
    styled,   // A number that is shown with more zeros or commas: 7 as 007, or 1000.5 as 1,000.50.
    error,
  };

  std::size_t column;  // From 0.
  Place place;
  std::string text;  // For an error, why the cell has no value: "is a date".
  Content content = Content::text;
  // A merged cell stands in each row that it covers, with the place of its first row.
  bool is_continued = false;  // It began in a row above.
  std::uint16_t width = 1;    // The number of columns that it covers.

  bool is_blank() const;
  // Whether it begins with #, which makes a note of its row or column.
  bool is_note() const;
  bool is_number() const;
  // As in the second row of many games' sheets: "int", "string[]" or "list<float>".
  bool is_type_name() const;
};

// A cell with that text, or an error if the text is one such as #N/A.
Cell text_cell(std::size_t column, Place place, std::string text);

struct Row {
  std::vector<Cell> cells = {};  // Sorted by column. Empty cells are left out.
  std::size_t width = 0;         // In a CSV file, the number of cells with the empty ones.

  // Null if the cell is empty.
  const Cell* at(std::size_t column) const;
  bool is_note() const;
  // Whether most of its cells are names of types.
  bool gives_types() const;
};

inline constexpr std::size_t most_captions = 4;

// Many games' sheets have a row of types under the header, with rows of descriptions before or
// after it. This is the number of such rows at the top of `body`. Since `short` and `str` may be
// values too, a row counts only if it has words in columns of numbers or switches.
std::size_t count_captions(std::span<const Row> body,
                           const std::function<bool(std::size_t column)>& takes_no_text);

// Where semicolons separate the cells of a CSV file, the comma is the decimal mark.
constexpr bool has_decimal_commas(char separator) {
  return separator == ';';
}

struct Sheet {
  std::string name;
  bool is_csv = false;   // A CSV file has no rows yet, since its separator is not known.
  bool is_alone = true;  // The file has no other sheet.
  bool is_hidden = false;
  std::vector<Row> rows = {};

  // These go by its name. Exported as a file, a sheet has its workbook's name before its own.
  bool is_notes() const;
  bool holds_other_fields() const;
};

inline constexpr std::size_t most_sheet_rows = 1 << 20;

// The worksheet for the root's fields that have no sheet of their own, and its two headers.
inline constexpr std::string_view other_fields_sheet = "(other fields)";
inline constexpr std::string_view field_header = "field";
inline constexpr std::string_view value_header = "value";
// The `also` name of a field whose column is the first and has no header, as the labels of a
// matrix.
inline constexpr std::string_view blank_header = "(blank)";

// The hidden worksheet of a dump. Its second column has the hashes of the rules that were dumped.
inline constexpr std::string_view record_sheet = "#rulepack";

// Whether a sheet can hold such a value with a row for each entry or item.
bool has_rows(const Type& type);

struct NamedSheet {
  const Field* field;
  std::string name;
};

// The root's fields that have rows, each with the name of its worksheet in a dump. That name has at
// most 31 characters, and ends in "~2" or the like where another sheet has it in any letter case.
std::vector<NamedSheet> sheet_names(const Type& root);

// A cell holds its text as it is, unless it would read as empty, null, a note or an error, or lose
// its spaces. Such text is written in double quotes: "", " a", "null" and "#1".
std::string cell_for_text(std::string_view text);
std::string_view text_of_cell(std::string_view cell);

// Whether one item of a list looks like several with the wrong separator: a|b|c, or red; blue.
bool looks_like_items(std::string_view item);

// Whether a line opens or closes a block of Markdown, as around a table from a chat assistant.
inline bool is_fence(std::string_view text) {
  return text.starts_with("```");
}

}  // namespace rulepack::compiler
