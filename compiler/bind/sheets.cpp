#include "compiler/bind/sheets.h"

#include "compiler/bind/cells.h"
#include "compiler/bind/sheet_changes.h"
#include "compiler/language/documents.h"
#include "compiler/syntax/sheets.h"

namespace rulepack::compiler {
namespace {

bool is_note(std::string_view text) {
  return trimmed(text).empty() || trimmed(text).starts_with('#');
}

const Cell* cell_in(const Row& row, std::size_t column) {
  const auto found = std::ranges::lower_bound(row, column, {}, &Cell::column);
  return found != row.end() && found->column == column ? &*found : nullptr;
}

const Cell* cell_naming(const Row& row, std::string_view name) {
  const auto found = std::ranges::find(row, folded(name),
                                       [](const Cell& cell) { return folded(trimmed(cell.text)); });
  return found == row.end() ? nullptr : &*found;
}

class SheetReader {
 public:
  SheetReader(const Source& source, const Position& root, const Value& baseline, Report& report)
      : source_(source),
        sheet_(*source.sheet),
        root_(root),
        baseline_(baseline),
        report_(report),
        tree_(source.file, Syntax::sheet),
        cells_{tree_, report},
        rows_(sheet_.rows) {}

  // Gives nothing after reporting that the sheet holds none of the game's rules.
  std::optional<Source> read() {
    tree_.open(Form::object, place_in(*source_.file, 0, 0));
    if (!(sheet_.name == other_fields_sheet ? read_other_fields() : read_collection()))
      return std::nullopt;
    tree_.add(tree_.close());
    Source result = tree_.finish();
    result.sheet = source_.sheet;
    return result;
  }

 private:
  // A workbook may well have a sheet of working notes among its rules.
  bool pass_over(const std::string& reason) const {
    report_.add(sheet_.is_alone ? codes::bad_sheet : codes::unread_file, source_.file->name(),
                formatted("the sheet {} is not read: {}{}", in_quotes(sheet_.name), reason,
                          sheet_.is_alone ? "" : "; if it holds notes, begin its name with #"));
    return false;
  }

  const Field* collection_named() const {
    std::vector<std::string> names;
    for (const Field& field : root_.type->fields) {
      if (field.type->kind != Kind::collection) continue;
      const std::string name = folded(trimmed(sheet_.name));
      if (name == folded(field.name) || name == folded(field.name.substr(0, longest_sheet_name)))
        return &field;
      names.push_back(field.name);
    }
    if (names.size() == 1) return root_.type->field(names.front());
    const std::string nearest = did_you_mean(report_.speller().nearest(sheet_.name, names));
    pass_over(formatted("it must be named after a collection{}",
                        !nearest.empty() || names.empty() || names.size() > 16
                            ? nearest
                            : ": " + joined(names, " or ")));
    return nullptr;
  }

  // The separator is the one that gives a header soonest, and then with the most cells.
  void split_csv(std::string_view key) {
    std::pair<std::size_t, std::size_t> best(npos, 0);
    char chosen = ',';
    for (const char separator : {',', ';', '\t'}) {
      Report().attempt([&] {
        for (CsvRows rows(*source_.file, separator); !rows.at_end();) {
          const std::size_t start = rows.offset();
          if (!cell_naming(rows.next(), key)) continue;
          const std::pair<std::size_t, std::size_t> rank(start, npos - rows.width());
          if (rank < best) std::tie(best, chosen) = std::pair(rank, separator);
          return;
        }
      });
    }
    for (CsvRows rows(*source_.file, chosen); !rows.at_end();) {
      if (Row row = rows.next(); !row.empty()) csv_rows_.push_back(std::move(row));
    }
    csv_width_ = npos - best.second;
    rows_ = csv_rows_;
    cells_.has_decimal_commas = chosen == ';';
  }

  // Gives the header row, and leaves only the rows below it in `rows_`.
  const Row* take_header(std::string_view key) {
    if (sheet_.is_csv) split_csv(key);
    const auto header =
        std::ranges::find_if(rows_, [&](const Row& row) { return cell_naming(row, key); });
    if (header == rows_.end()) {
      pass_over(formatted("it needs a header row with the cell {}", key));
      return nullptr;
    }
    rows_ = {header + 1, rows_.end()};
    return &*header;
  }

  // What a header means in a table of that type. Gives nothing after reporting an error.
  std::optional<Column> column_of(const Cell& cell, const Type& table) const {
    const std::string_view whole = trimmed(cell.text);
    if (is_reserved(whole)) return Column{{folded(whole)}, std::nullopt, cell.place};
    Path path;
    Position at{root_.game, root_.names, &table};
    for (const std::string_view step : split(whole, ".")) {
      if (path.size() >= max_depth) throw nested_too_deep(cell.place);
      // Which entry an id names differs from row to row, so here it stays as it is written.
      const Meaning meaning = at.type->kind == Kind::collection
                                  ? Meaning{.kind = Meaning::Kind::new_entry, .id = step}
                                  : resolve(at, step, Syntax::sheet);
      const auto inside = meaning.directive ? std::nullopt : enter(at, meaning, {}, path);
      if (!inside) {
        const std::string nearest = report_.speller().nearest(step, at.type->fields, &Field::name);
        report_.add_for_key(codes::unknown_field, cell.place, whole,
                            formatted("there is no field {}{}", in_quotes(whole),
                                      nearest.empty() ? "; if it is a note, begin it with #"
                                                      : did_you_mean(nearest)),
                            {nearest});
        return std::nullopt;
      }
      at = *inside;
    }
    return Column{std::move(path), at, cell.place};
  }

  // Each column with the cell that it belongs to.
  using Columns = std::vector<std::pair<Column, const Cell*>>;

  // They come sorted by path, so that those of one sub-table are together.
  Columns without_repeats(Columns columns) const {
    std::ranges::stable_sort(columns, {},
                             [](const auto& each) -> const Path& { return each.first.path; });
    Columns kept;
    for (auto& [next, cell] : columns) {
      if (kept.empty() || !is_within(next.path, kept.back().first.path)) {
        kept.emplace_back(std::move(next), cell);
        continue;
      }
      const Column& last = kept.back().first;
      report_.add(codes::repeated_key, next.header, next.path,
                  formatted("{} is named twice; keep one", to_text(last.path)),
                  {.related = {last.header, "it is also named here"}});
    }
    return kept;
  }

  void take_cell(const Cell* cell, const Column& column, std::vector<CellValue>& values) const {
    static const Type text{Kind::text};
    if (const auto node = cell ? cells_.read(*cell, column.position ? *column.position->type : text)
                               : std::nullopt)
      values.push_back({&column, *node});
  }

  void add_members(std::span<const CellValue> cells, std::size_t depth) {
    while (!cells.empty()) {
      const auto& [column, value] = cells.front();
      const PathStep& step = column->path[depth];
      const auto end = std::ranges::find_if(
          cells, [&](const CellValue& each) { return each.column->path[depth] != step; });
      tree_.add({Form::plain, value.place(), tree_.keep(step.key)});
      if (column->path.size() == depth + 1) {
        tree_.add(value);
      } else {
        tree_.open(Form::object, value.place());
        add_members({cells.begin(), end}, depth + 1);
        tree_.add(tree_.close());
      }
      cells = {end, cells.end()};
    }
  }

  bool is_note_row(const Row& row) const {
    const Cell* first = cell_in(row, 0);
    return (first && first->content == Cell::Content::text &&
            (trimmed(first->text).starts_with('#') || first->text.starts_with("```"))) ||
           std::ranges::all_of(row, [](const Cell& cell) { return trimmed(cell.text).empty(); });
  }

  void read_row(const Row& row, const Field& collection, const Cell& key,
                std::span<const Column* const> columns, SheetChanges& changes) {
    const Type& type = *collection.type;
    const Cell* id_cell = cell_in(row, key.column);
    const auto id = id_cell ? cells_.read(*id_cell, *type.key.type) : std::nullopt;
    std::vector<CellValue> cells;
    for (const Cell& cell : row) {
      if (cell.column < columns.size() && columns[cell.column])
        take_cell(&cell, *columns[cell.column], cells);
    }
    // The columns lie in one vector, in the order of their paths.
    std::ranges::sort(cells, {}, &CellValue::column);
    if (!id && !cells.empty() && (!id_cell || id_cell->content != Cell::Content::error)) {
      report_.add(codes::missing_field, cells.front().value.place(), {collection.name},
                  formatted("this row has no {}; if it is a note, begin it with #", type.key.name));
    }
    if (!id || !changes.trim_row(*id, cells, Trail() / collection.name, report_)) return;
    if (is_one_of(id->text(), {"Total", "TOTAL", "Totals", "Sum", "SUM", "Average"}) &&
        !baseline_.find(collection.name).find(id->text())) {
      report_.add(
          codes::doubtful_entry, id->place(), {collection.name},
          formatted("this row is read as an entry with the id {}; if it sums up the others, "
                    "begin it with #",
                    id->text()));
    }
    tree_.open(Form::object, id->place());
    tree_.add({Form::plain, id->place(), type.key.name});
    tree_.add(*id);
    add_members(cells, 0);
    tree_.add(tree_.close());
  }

  bool read_collection() {
    const Field* collection = collection_named();
    const Row* header = collection ? take_header(collection->type->key.name) : nullptr;
    if (!header) return false;
    const Cell& key = *cell_naming(*header, collection->type->key.name);
    Columns columns;
    for (const Cell& cell : *header) {
      if (&cell == &key || is_note(cell.text)) continue;
      if (auto column = column_of(cell, *collection->type->row))
        columns.emplace_back(std::move(*column), &cell);
    }
    columns = without_repeats(std::move(columns));
    std::vector<const Column*> by_number(header->back().column + 1);
    for (const auto& [column, cell] : columns) by_number[cell->column] = &column;
    SheetChanges changes(root_.of_field(*collection), baseline_.find(collection->name));
    tree_.add({Form::plain, key.place, collection->name});
    tree_.open(Form::list, key.place);
    for (const Row& row : rows_) {
      if (is_note_row(row)) continue;
      if (sheet_.is_csv && row.back().column >= csv_width_ && !is_note(row.back().text)) {
        report_.add(
            codes::doubtful_value, row.back().place, {collection->name},
            "this row has more cells than the header; a cell with a separator in it needs quotes");
      }
      read_row(row, *collection, key, by_number, changes);
    }
    tree_.add(tree_.close());
    return true;
  }

  // Here each row names a field, and has its value in the next cell.
  bool read_other_fields() {
    const Row* header = take_header("field");
    if (!header) return false;
    const std::size_t names = cell_naming(*header, "field")->column;
    Columns columns;
    for (const Row& row : rows_) {
      const Cell* name = cell_in(row, names);
      if (!name || is_note_row(row) || is_note(name->text)) continue;
      if (auto column = column_of(*name, *root_.type))
        columns.emplace_back(std::move(*column), cell_in(row, names + 1));
    }
    columns = without_repeats(std::move(columns));
    std::vector<CellValue> cells;
    for (const auto& [column, cell] : columns) take_cell(cell, column, cells);
    SheetChanges(root_, baseline_).trim_fields(cells);
    add_members(cells, 0);
    return true;
  }

  const Source& source_;
  const Sheet& sheet_;
  const Position& root_;
  const Value& baseline_;
  Report& report_;
  TreeBuilder tree_;
  CellReader cells_;
  std::span<const Row> rows_;
  std::vector<Row> csv_rows_;
  std::size_t csv_width_ = 0;  // The number of cells in the header, counting the empty ones.
};

}  // namespace

Parts with_sheets_as_rows(Parts parts, const Position& root, const Value& baseline,
                          Report& report) {
  Position top = root;
  if (!parts.sources.empty() && root.is_in_mod())
    top.default_mode = default_mode_of(parts.sources.front().root);
  std::map<std::string, bool> is_read;  // For each workbook of several sheets.
  for (Source& source : parts.sources) {
    if (!source.sheet) continue;
    const std::size_t errors = report.error_count();
    std::optional<Source> rows;
    if (source.sheet->is_alone || !is_note(source.sheet->name))
      report.attempt([&] { rows = SheetReader(source, top, baseline, report).read(); });
    if (!source.sheet->is_alone) is_read[source.file->name()] |= rows.has_value();
    parts.is_complete = parts.is_complete && report.error_count() == errors;
    source.root = Node(place_in(*source.file, 0, 0), std::span<const Member>()).in(Syntax::sheet);
    if (rows) source = std::move(*rows);
  }
  for (const auto& [workbook, any] : is_read) {
    if (!any) report.add(codes::bad_sheet, workbook, "none of this workbook's sheets holds rules");
  }
  return parts;
}

}  // namespace rulepack::compiler
