#include "compiler/bind/sheet_reader.h"

#include "compiler/bind/former_names.h"
#include "compiler/bind/made_ids.h"
#include "compiler/language/field_names.h"
#include "compiler/language/rows.h"
#include "compiler/syntax/sheets.h"

namespace rulepack::compiler {
namespace {

auto has_text(std::string_view name) {
  return [word = folded(name)](const Cell& cell) { return folded(trimmed(cell.text)) == word; };
}

// A merged cell stands in several rows.
bool is_same_cell(const Cell* a, const Cell* b) {
  return a && b && a->place.offset == b->place.offset;
}

// Removes and returns the first items, for as long as they belong with the very first.
template <typename Item, typename Test>
std::span<const Item> take_run(std::span<const Item>& items, Test belongs_with) {
  std::size_t count = 1;
  while (count < items.size() && belongs_with(items.front(), items[count])) ++count;
  return std::exchange(items, items.subspan(count)).first(count);
}

std::span<const PlacedCell> take_column(std::span<const PlacedCell>& cells) {
  return take_run(cells,
                  [](const PlacedCell& a, const PlacedCell& b) { return a.column == b.column; });
}

// Sorts by column, and keeps a merged cell only once.
void put_in_order(std::vector<PlacedCell>& cells) {
  std::ranges::sort(cells, {}, [](const PlacedCell& each) {
    return std::pair(each.column, each.cell->place.offset);
  });
  const auto is_same = [](const PlacedCell& a, const PlacedCell& b) {
    return a.column == b.column && is_same_cell(a.cell, b.cell);
  };
  cells.erase(std::unique(cells.begin(), cells.end(), is_same), cells.end());
}

// A value that only reaches down from a merged cell above does not make a row.
bool has_own_value(std::span<const PlacedCell> cells) {
  return std::ranges::any_of(cells,
                             [](const PlacedCell& each) { return !each.cell->is_continued; });
}

}  // namespace

SheetReader::SheetReader(const Source& source, const Position& root, const Value& baseline,
                         Report& report)
    : source_(source),
      root_(root),
      baseline_(baseline),
      report_(report),
      tree_(source.file, Syntax::sheet),
      cells_{tree_, report},
      doubts_{report, root.is_in_mod()} {
  tree_.open(Form::object, place_in(*source.file, 0, 0));
}

Source SheetReader::finish() {
  tree_.add(tree_.close());
  Source result = tree_.finish();
  result.sheet = source_.sheet;
  return result;
}

const Cell* SheetReader::take_header(const CellTest& is_header) {
  constexpr std::ptrdiff_t most_rows = 4;
  const auto has_header = [&](const Row& row) { return std::ranges::any_of(row.cells, is_header); };
  std::span<const Row> rows = source_.sheet->rows;
  if (source_.sheet->is_csv) {
    CsvTable table = split_csv(*source_.file, has_header);
    rows = csv_rows_ = std::move(table.rows);
    doubts_.separator = table.separator;
    cells_.has_decimal_commas = has_decimal_commas(table.separator);
  }
  const auto first = std::ranges::find_if(rows, has_header);
  if (first == rows.end()) return nullptr;
  const Cell& found = *std::ranges::find_if(first->cells, is_header);
  // The header goes down as far as this cell is merged.
  auto end = first + 1;
  while (end != rows.end() && end - first < most_rows &&
         is_same_cell(end->at(found.column), &found))
    ++end;
  above_ = first == rows.begin() ? nullptr : &first[-1];
  header_ = {first, end};
  body_ = {end, rows.end()};
  return &found;
}

void SheetReader::name_blank_header(bool has_field) {
  if (!has_field || header_.front().at(0)) return;
  own_header_.assign(header_.begin(), header_.end());
  std::vector<Cell>& cells = own_header_.front().cells;
  cells.insert(cells.begin(), {0, start_of(cells.front().place), std::string(blank_header)});
  header_ = own_header_;
}

std::vector<const Row*> SheetReader::rows_of_values(const Columns& columns, const Cell* key,
                                                    const Type& type) {
  std::vector<const Row*> rows;
  const auto takes_no_text = [&](std::size_t number) {
    const Type* of = key && key->column == number ? type.key.type
                     : columns.at(number)         ? &columns.at(number)->type()
                                                  : nullptr;
    return of && of->is_scalar() && of->kind != Kind::enumeration;
  };
  for (const Row& row : body_.subspan(count_captions(body_, takes_no_text))) {
    if (row.is_note()) {
      doubts_.about_note(row, columns, key, type);
    } else {
      doubts_.about_merges(row, columns, key);
      rows.push_back(&row);
    }
  }
  doubts_.about_widths(rows, header_.front(), columns);
  return rows;
}

const Cell* SheetReader::value_at(const Row& row, std::size_t column) const {
  const Cell* cell = row.at(column);
  return cell && !cell->is_blank() &&
                 !(cell->is_continued && is_same_cell(cell, header_.back().at(column)))
             ? cell
             : nullptr;
}

std::vector<PlacedCell> SheetReader::cells_in(RowGroup rows, const Columns& columns) const {
  std::vector<PlacedCell> placed;
  placed.reserve(rows.front()->cells.size());
  for (const Row* row : rows) {
    for (const Cell& cell : row->cells) {
      if (!cell.is_continued || value_at(*row, cell.column))
        columns.place(cell, cell.column, placed);
    }
  }
  put_in_order(placed);
  return placed;
}

std::vector<CellValue> SheetReader::values_of(std::span<const PlacedCell> cells) const {
  std::vector<CellValue> values;
  values.reserve(cells.size());
  while (!cells.empty()) {
    const std::span<const PlacedCell> own = take_column(cells);
    if (const auto node = cells_.read(own)) values.push_back({own.front().column, *node});
  }
  return values;
}

// A cell that only repeats the baseline does no harm, so only the `kept` ones are doubted.
void SheetReader::doubt(std::span<const PlacedCell> cells, std::span<const CellValue> kept,
                        const Trail& at) const {
  while (!cells.empty()) {
    const std::span<const PlacedCell> own = take_column(cells);
    if (std::ranges::binary_search(kept, own.front().column, {}, &CellValue::column))
      doubts_.about_values(own, at);
  }
}

void SheetReader::add_members(std::span<const CellValue> values, std::size_t depth) {
  while (!values.empty()) {
    const auto group = take_run(values, [&](const CellValue& a, const CellValue& b) {
      return a.column->path[depth] == b.column->path[depth];
    });
    const auto& [column, value] = group.front();
    tree_.add({Form::plain, value.place(), tree_.keep(column->path[depth].key)});
    if (column->path.size() == depth + 1) {
      tree_.add(value);
    } else {
      tree_.open(Form::object, value.place());
      add_members(group, depth + 1);
      tree_.add(tree_.close());
    }
  }
}

// The id of a row that has none of its own, if the collection's key is made of other fields.
std::optional<Node> SheetReader::id_made_of(std::span<const CellValue> values,
                                            const Type& collection) {
  std::vector<Member> members;
  for (const auto& [column, value] : values)
    members.push_back({{Form::plain, {}, column->path.front().key}, value});
  const auto id = made_id(collection, Node().with(members));
  if (!id || values.empty()) return std::nullopt;
  return Node(Form::quoted, values.front().value.place(), tree_.keep(*id)).in(Syntax::sheet);
}

void SheetReader::read_entry(RowGroup rows, const Field& collection, const Cell* key,
                             const Columns& columns, SheetChanges& changes) {
  const Field& key_field = collection.type->key;
  const Trail top;
  const Trail at = top / collection.name;
  const Cell* id_cell = key ? value_at(*rows.front(), key->column) : nullptr;
  const std::vector<PlacedCell> cells = cells_in(rows, columns);
  std::vector<CellValue> values = values_of(cells);
  if (!id_cell && !has_own_value(cells)) return;
  const auto id =
      id_cell ? cells_.read(*id_cell, *key_field.type) : id_made_of(values, *collection.type);
  if (!id && !id_cell) {
    report_.add(codes::missing_field, cells.front().cell->place, at.path(),
                formatted("this row has no {}{}; if it is a note, begin it with #", key_field.name,
                          or_its_parts(*collection.type)));
  }
  if (!id) return;
  if (id_cell && !baseline_.find(collection.name).find(id->text())) {
    doubts_.about_entry(*rows.front(), *id_cell, *key, at);
    doubts_.about_id(*id_cell, *key_field.type, at);
  }
  if (!changes.trim_row(*id, values, at, report_)) return;
  doubt(cells, values, at / id->text());
  tree_.open(Form::object, id->place());
  tree_.add({Form::plain, id->place(), key_field.name});
  tree_.add(*id);
  add_members(values, 0);
  tree_.add(tree_.close());
}

std::optional<Source> SheetReader::read_collection(const Field& field) {
  const Type& type = *field.type;
  const Position row{root_.game, root_.names, type.row};
  const auto is_key = [&, has_name = has_text(type.key.name)](const Cell& cell) {
    return has_name(cell) || names_key(type, cell.text);
  };
  // A header may do without the key if that is made of other fields, or has a blank header.
  const bool may_be_blank = is_other_name(type.key, blank_header);
  const Cell* first = take_header([&](const Cell& cell) {
    if (is_key(cell)) return true;
    const Field* named =
        may_be_blank || !type.id_parts.empty() ? field_named_by(cell, row) : nullptr;
    return named && (may_be_blank || named == type.id_parts.front());
  });
  if (!first) return std::nullopt;
  name_blank_header(may_be_blank || field_named(*type.row, blank_header));
  const auto found = std::ranges::find_if(header_.front().cells, is_key);
  const Cell* key = found == header_.front().cells.end() ? nullptr : &*found;
  if (key && is_former_name(type.key, key->text))
    warn_of_former_name(report_, node_of(*key), trimmed(key->text), type.key.name, {field.name});
  std::vector<Heading> headings = headings_in(header_, above_);
  for (Heading& heading : headings) {
    if (heading.cells.front() == key) heading.cells.clear();
  }
  const Columns columns(headings, row, report_);
  SheetChanges changes(root_.of_field(field), baseline_.find(field.name));

  tree_.add({Form::plain, first->place, field.name});
  tree_.open(Form::list, first->place);
  const std::vector<const Row*> all = rows_of_values(columns, key, type);
  // The rows that one merged id covers are one entry.
  const auto share_id = [&](const Row* a, const Row* b) {
    return key && is_same_cell(a->at(key->column), b->at(key->column));
  };
  for (RowGroup rows = all; !rows.empty();)
    read_entry(take_run(rows, share_id), field, key, columns, changes);
  tree_.add(tree_.close());
  return finish();
}

std::optional<Source> SheetReader::read_list(const Field& field) {
  const Position item{root_.game, root_.names, field.type->element};
  const Cell* first =
      take_header([&](const Cell& cell) { return field_named_by(cell, item) != nullptr; });
  if (!first) return std::nullopt;
  name_blank_header(field_named(*item.type, blank_header) != nullptr);
  const Columns columns(headings_in(header_, above_), item, report_);
  std::vector<std::pair<std::vector<PlacedCell>, std::vector<CellValue>>> items;
  tree_.open(Form::list, first->place);
  for (const Row* row : rows_of_values(columns, nullptr, *field.type)) {
    std::vector<PlacedCell> cells = cells_in({&row, 1}, columns);
    if (!has_own_value(cells)) continue;
    std::vector<CellValue> values = values_of(cells);
    tree_.open(Form::object, row->cells.front().place);
    add_members(values, 0);
    tree_.add(tree_.close());
    items.emplace_back(std::move(cells), std::move(values));
  }
  // The list is one value, which either equals the baseline's or replaces it.
  const Column whole{{field.name}, root_.of_field(field).emptied(), first->place};
  std::vector<CellValue> list{{&whole, tree_.close().at(first->place).in(Syntax::sheet)}};
  SheetChanges(root_, baseline_).trim_fields(list);
  add_members(list, 0);
  if (items.empty() && !list.empty() && !baseline_.find(field.name).items().empty()) {
    report_.add(
        codes::doubtful_value, first->place, {field.name},
        formatted("this sheet has no rows, so it empties {}; to keep the list, delete the sheet",
                  field.name));
  }
  const Trail top;
  const Trail at = top / field.name;
  for (std::size_t index = 0; index < items.size() && !list.empty(); ++index)
    doubt(items[index].first, items[index].second, at[index]);
  return finish();
}

std::optional<Source> SheetReader::read_other_fields() {
  const Cell* names = take_header(has_text(field_header));
  if (!names) return std::nullopt;
  std::vector<Heading> headings;
  for (std::size_t number = 0; number < body_.size(); ++number) {
    const Cell* name = value_at(body_[number], names->column);
    if (name && !body_[number].is_note()) headings.push_back({number, {name}, name->is_continued});
  }
  const Columns columns(headings, {root_.game, root_.names, root_.type}, report_);
  std::vector<PlacedCell> cells;
  // A list may go on under further headers `value`.
  std::set<std::size_t> numbers{names->column + names->width};
  for (const Heading& heading : headings_in(header_, nullptr)) {
    if (has_text(value_header)(*heading.cells.front()) && heading.number > *numbers.begin())
      numbers.insert(heading.number);
  }
  std::vector<const Row*> rows;
  for (const Heading& heading : headings) {
    for (const Cell& cell : rows.emplace_back(&body_[heading.number])->cells) {
      if (numbers.contains(cell.column) && value_at(*rows.back(), cell.column))
        columns.place(cell, heading.number, cells);
    }
  }
  doubts_.about_widths(rows, header_.front(), Columns({}, root_, report_));
  put_in_order(cells);
  std::vector<CellValue> values = values_of(cells);
  SheetChanges(root_, baseline_).trim_fields(values);
  doubt(cells, values, {});
  add_members(values, 0);
  return finish();
}

}  // namespace rulepack::compiler
