#include "compiler/export/workbook.h"

#include "compiler/base/text.h"
#include "compiler/export/xlsx.h"
#include "compiler/export/yaml.h"
#include "compiler/model/canonical.h"
#include "compiler/model/lookup.h"
#include "compiler/model/sheet.h"

namespace rulepack::compiler {
namespace {

// A sub-table has a column for each field, down to here. Deeper ones are written in one cell.
constexpr std::size_t deepest_column = 3;

// Whether the table is there, but would leave every one of its columns blank.
bool is_blank_table(const Value& table) {
  return table && std::ranges::none_of(table.fields(),
                                       [](const Value& field) { return static_cast<bool>(field); });
}

// `rows` are the tables that the columns will show.
void append_columns(const Type& table, const Path& above, std::span<const Value> rows,
                    std::vector<Path>& columns) {
  for (const Field& field : table.fields) {
    Path path = above;
    path.emplace_back(field.name);
    const auto would_vanish = [&](const Value& row) { return is_blank_table(value_at(row, path)); };
    if (field.type->kind == Kind::table && !field.type->is_union && path.size() < deepest_column &&
        std::ranges::none_of(rows, would_vanish)) {
      append_columns(*field.type, path, rows, columns);
    } else {
      columns.push_back(std::move(path));
    }
  }
}

std::vector<Path> columns_of(const Type& table, std::span<const Value> rows) {
  std::vector<Path> columns;
  append_columns(table, {}, rows, columns);
  return columns;
}

OutputCell output_cell(const Value& value) {
  if (!value) return {};
  if (value.kind() == Kind::text || !value.text().empty()) return {cell_for_text(value.text())};
  if (value.type().is_scalar()) {
    std::string text = json_of(value);
    if (std::erase(text, '"') > 0) return {std::move(text)};  // An infinity, or a huge integer.
    // A spreadsheet would round a longer number.
    const bool is_number = value.type().is_number() && std::ranges::count_if(text, is_digit) <= 15;
    return {std::move(text), is_number};
  }
  const std::string text = yaml_line("x", to_json(value)).substr(3);
  const bool is_simple_list =
      !value.items().empty() && !text.starts_with("[[") && !text.starts_with("[{");
  return {is_simple_list ? text.substr(1, text.size() - 2) : text};
}

Worksheet sheet_of_collection(const Field& field, const Value& collection) {
  const Type& type = *field.type;
  std::vector<const Entry*> entries;
  for (const Entry& entry : collection.entries()) entries.push_back(&entry);
  if (const Field* position = type.row->position)
    std::ranges::stable_sort(entries, {}, [&](const Entry* entry) {
      return entry->value.fields()[position->index].number();
    });
  std::vector<Value> rows;
  rows.reserve(entries.size());
  for (const Entry* entry : entries) rows.push_back(Value::row_of(type, entry->value));
  const std::vector<Path> columns = columns_of(*type.row, rows);
  Worksheet sheet{field.name.substr(0, longest_sheet_name), {{{type.key.name}}}};
  for (const Path& column : columns) sheet.rows.front().push_back({to_text(column)});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    auto& cells = sheet.rows.emplace_back();
    cells.push_back({cell_for_text(entries[i]->id)});
    for (const Path& column : columns) cells.push_back(output_cell(value_at(rows[i], column)));
  }
  return sheet;
}

}  // namespace

std::string workbook_of(const Value& rules) {
  std::vector<Worksheet> sheets;
  Worksheet others{std::string(other_fields_sheet), {{{"field"}, {"value"}}}};
  for (const Path& path : columns_of(rules.type(), {&rules, 1})) {
    const Field& field = rules.type().known_field(path.front().key);
    if (field.type->kind == Kind::collection) {
      sheets.push_back(sheet_of_collection(field, rules.fields()[field.index]));
    } else {
      others.rows.push_back({{to_text(path)}, output_cell(value_at(rules, path))});
    }
  }
  if (others.rows.size() > 1 || sheets.empty()) sheets.push_back(std::move(others));
  return xlsx_of(sheets);
}

}  // namespace rulepack::compiler
