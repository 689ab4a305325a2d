#include "compiler/export/workbook.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/export/starter.h"
#include "compiler/export/xlsx.h"
#include "compiler/export/yaml.h"
#include "compiler/language/directives.h"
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

OutputCell cell_of_items(const Json& list) {
  const std::string text = yaml_inline(list);
  if (text.starts_with("[[") || text.starts_with("[{")) return {text};
  const std::string items = text.substr(1, text.size() - 2);
  const bool needs_quotes = list.size() == 1 && !items.starts_with('"') && looks_like_items(items);
  return {needs_quotes ? formatted("\"{}\"", items) : items};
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
  return value.items().empty() ? OutputCell{yaml_inline(to_json(value))}
                               : cell_of_items(to_json(value));
}

// A list has a sheet of its own if each item gives a row with something in it.
bool fills_sheet(const Field& field, const Value& value) {
  return field.type->kind == Kind::collection ||
         (!field.type->element->is_union &&
          !columns_of(*field.type->element, value.items()).empty() &&
          std::ranges::none_of(value.items(), is_blank_table));
}

class WorkbookWriter {
 public:
  WorkbookWriter(const Value& rules, std::span<const Rename> renames, const Schema& documented,
                 const Stamp& stamp)
      : rules_(rules), documented_(*documented.root) {
    record_.rows = {{{"baseline"}, {stamp.baseline.value_or(stamp.ruleset).hex()}},
                    {{"ruleset"}, {stamp.ruleset.hex()}}};
    for (const Rename& rename : renames)
      former_ids_[rename.collection][rename.to].push_back(rename.from);
    for (NamedSheet& each : sheet_names(rules.type())) {
      if (fills_sheet(*each.field, rules.fields()[each.field->index]))
        names_.emplace(each.field->name, std::move(each.name));
    }
  }

  std::vector<Worksheet> sheets() {
    std::vector<Worksheet> sheets;
    for (const Field& field : rules_.type().fields) {
      if (names_.contains(field.name)) sheets.push_back(sheet_of(field));
    }
    if (Worksheet others = sheet_of_others(); others.rows.size() > 1 || sheets.empty())
      sheets.push_back(std::move(others));
    sheets.push_back(std::move(record_));
    return sheets;
  }

 private:
  Worksheet sheet_of(const Field& field) {
    const Type& type = *field.type;
    const Value& value = rules_.fields()[field.index];
    std::vector<const Entry*> entries;
    for (const Entry& entry : value.entries()) entries.push_back(&entry);
    if (const Field* position = type.row ? type.row->position : nullptr)
      std::ranges::stable_sort(entries, {}, [&](const Entry* entry) {
        return Value::row_of(type, entry->value).fields()[position->index].number();
      });
    std::vector<Value> rows(value.items().begin(), value.items().end());
    for (const Entry* entry : entries) rows.push_back(Value::row_of(type, entry->value));

    const Field* twin = documented_.field(field.name);
    const auto table_of = [](const Type& of) { return of.row ? of.row : of.element; };
    const std::vector<Path> columns = columns_of(*table_of(type), rows);
    Worksheet sheet{names_.at(field.name), {{}}};
    if (type.row) add_column(sheet, type.key.name, type.key, "");
    for (const Path& path : columns) {
      add_column(sheet, to_text(path), *slot_at(*table_of(type), path)->field,
                 help_at(twin ? table_of(*twin->type) : nullptr, path));
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      auto& cells = sheet.rows.emplace_back();
      if (type.row) cells.push_back({cell_for_text(entries[i]->id)});
      for (const Path& column : columns) cells.push_back(output_cell(value_at(rows[i], column)));
      // An entry that is a bare value must have its cell, even if the value is empty.
      if (type.bare &&
          std::ranges::all_of(std::span(cells).subspan(1), &std::string::empty, &OutputCell::text))
        cells[1] = {type.element->kind == Kind::list ? "[]" : "{}"};
    }
    if (former_ids_.contains(field.name))
      add_former_ids(sheet, entries, former_ids_.at(field.name));
    return sheet;
  }

  using FormerIds = std::map<std::string_view, std::vector<std::string>>;  // By the present id.

  static void add_former_ids(Worksheet& sheet, std::span<const Entry* const> entries,
                             const FormerIds& former) {
    sheet.hints.push_back(
        {column_letters(sheet.rows.front().size()) + '1', std::string(directives::was.help)});
    sheet.rows.front().push_back({std::string(directives::was.name)});
    sheet.is_text_column.push_back(true);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (const auto found = former.find(entries[i]->id); found != former.end())
        sheet.rows[i + 1].push_back(cell_of_items(found->second));
    }
  }

  Worksheet sheet_of_others() {
    Worksheet sheet{std::string(other_fields_sheet),
                    {{{std::string(field_header)}, {std::string(value_header)}}},
                    {true, true}};
    for (const Path& path : columns_of(rules_.type(), {&rules_, 1})) {
      if (names_.contains(path.front().key)) continue;
      sheet.rows.push_back({{to_text(path)}, output_cell(value_at(rules_, path))});
      add_hints(sheet, *slot_at(rules_.type(), path)->field, help_at(&documented_, path),
                formatted("A{}", sheet.rows.size()), formatted("B{}", sheet.rows.size()));
    }
    return sheet;
  }

  static std::string_view help_at(const Type* table, const Path& path) {
    const auto slot = table ? slot_at(*table, path) : std::nullopt;
    return slot && slot->field ? std::string_view(slot->field->help) : "";
  }

  void add_column(Worksheet& sheet, std::string header, const Field& field, std::string_view help) {
    const std::string letters = column_letters(sheet.rows.front().size());
    sheet.rows.front().push_back({std::move(header)});
    sheet.is_text_column.push_back(!field.type->is_number());
    add_hints(sheet, field, help, letters + '1',
              formatted("{0}2:{0}{1}", letters, most_sheet_rows));
  }

  void add_hints(Worksheet& sheet, const Field& field, std::string_view help, std::string header,
                 std::string cells) {
    const std::string takes =
        formatted("Takes {}.", describe_field(field, *field.type, field.bounds));
    sheet.hints.push_back(
        {std::move(header), help.empty() ? takes : formatted("{} {}", help, takes)});
    if (std::string choices = choices_for(field); !choices.empty())
      sheet.hints.push_back({std::move(cells), "", std::move(choices)});
  }

  std::string choices_for(const Field& field) {
    const Type& type = *field.type;
    if (!field.ref.empty() && type.kind != Kind::list)
      return choices_in(names_.at(field.ref), 0, rules_.find(field.ref).entries().size() + 1);
    if (type.kind == Kind::boolean) return choices_among({"true", "false"});
    if (type.kind != Kind::enumeration) return "";
    std::string& choices = enum_choices_[&type];
    std::vector<std::string> names;
    for (const Enumerator& each : type.enumerators) names.push_back(cell_for_text(each.name));
    if (choices.empty() && !contains(joined(names), "\"")) choices = choices_among(names);
    if (choices.empty()) choices = record_choices(type.name, names);
    return choices;
  }

  // A list that is too long for a formula gets a column of the hidden sheet.
  std::string record_choices(const std::string& title, std::span<const std::string> names) {
    const std::size_t column = record_.rows.front().size();
    record_.rows.front().push_back({title});
    record_.rows.resize(std::max(record_.rows.size(), names.size() + 1));
    for (std::size_t i = 0; i < names.size(); ++i) {
      record_.rows[i + 1].resize(column);
      record_.rows[i + 1].push_back({names[i]});
    }
    return choices_in(record_.name, column, names.size() + 1);
  }

  const Value& rules_;
  const Type& documented_;
  std::map<std::string, std::string> names_;  // Of the sheets, by the names of their fields.
  std::map<std::string_view, FormerIds> former_ids_;  // By collection.
  std::map<const Type*, std::string> enum_choices_;
  Worksheet record_{.name = std::string(record_sheet), .is_hidden = true};
};

}  // namespace

std::string workbook_of(const Value& rules, std::span<const Rename> renames,
                        const Schema& documented, const Stamp& stamp, LongValues long_values) {
  std::vector<Worksheet> sheets = WorkbookWriter(rules, renames, documented, stamp).sheets();
  const auto is_left_blank = [&](const OutputCell& cell) {
    return long_values == LongValues::left_blank && count_code_points(cell.text) > longest_cell;
  };
  for (Worksheet& sheet : sheets) {
    for (std::vector<OutputCell>& row : sheet.rows)
      std::ranges::replace_if(row, is_left_blank, OutputCell());
  }
  return xlsx_of(sheets);
}

}  // namespace rulepack::compiler
