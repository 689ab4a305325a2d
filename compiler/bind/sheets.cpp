#include "compiler/bind/sheets.h"

#include "compiler/bind/cells.h"
#include "compiler/bind/values.h"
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

// A header such as size.w, with what the schema says of it.
struct Heading {
  Path path;
  const Field* field;
  const Type* type;
  const Cell* cell;
};

// A cell that says something.
struct Said {
  std::span<const std::string> path;
  Node value;
};

class SheetReader {
 public:
  SheetReader(const Source& source, const Game& game, const Type& root, const Value& baseline,
              Report& report)
      : source_(source),
        sheet_(*source.sheet),
        game_(game),
        root_(root),
        baseline_(baseline),
        report_(report),
        tree_(source.file, Syntax::sheet),
        cells_{tree_, report},
        rows_(sheet_.rows) {}

  // Nothing if the sheet is none of the game's, which has been reported.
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
                compose("the sheet {} is not read: {}{}", in_quotes(sheet_.name), reason,
                        sheet_.is_alone ? "" : "; if it holds notes, begin its name with #"));
    return false;
  }

  const Field* collection_named() const {
    std::vector<std::string> names;
    for (const Field& field : root_.fields) {
      if (field.type->kind != Kind::collection) continue;
      const std::string name = folded(trimmed(sheet_.name));
      if (name == folded(field.name) || name == folded(field.name.substr(0, longest_sheet_name)))
        return &field;
      names.push_back(field.name);
    }
    if (names.size() == 1) return root_.field(names.front());
    const std::string nearest = did_you_mean(report_.speller().nearest(sheet_.name, names));
    pass_over(compose("it must be named after a collection{}",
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
          const Row row = rows.next();
          if (!cell_naming(row, key)) continue;
          const std::pair<std::size_t, std::size_t> rank(row.front().place.offset,
                                                         npos - row.size());
          if (rank < best) std::tie(best, chosen) = std::pair(rank, separator);
          return;
        }
      });
    }
    for (CsvRows rows(*source_.file, chosen); !rows.at_end();) csv_rows_.push_back(rows.next());
    rows_ = csv_rows_;
    cells_.has_decimal_commas = chosen == ';';
  }

  // Gives the header, and leaves the rows below it.
  const Row* take_header(std::string_view key) {
    if (sheet_.is_csv) split_csv(key);
    const auto header =
        std::ranges::find_if(rows_, [&](const Row& row) { return cell_naming(row, key); });
    if (header == rows_.end()) {
      pass_over(compose("it needs a header row with the cell {}", key));
      return nullptr;
    }
    rows_ = {header + 1, rows_.end()};
    return &*header;
  }

  // What a header means below a value of that type. Nothing after reporting a fault.
  std::optional<Heading> heading_of(const Cell& cell, const Type& top) const {
    static const Type text = scalar_of_kind(Kind::text);
    static const Field plain;
    const std::string_view whole = trimmed(cell.text);
    if (whole.starts_with('$')) return Heading{{folded(whole)}, nullptr, &text, &cell};
    Heading heading{{}, &plain, &top, &cell};
    const auto enter = [&](const Field& field) {
      heading = {std::move(heading.path), &field, field.type, &cell};
      heading.path.push_back(field.name);
    };
    for (const std::string_view step : split(whole, ".")) {
      const Type& type = *heading.type;
      const std::vector<const Field*> homes = sub_tables_with(type, step);
      if (heading.path.size() >= max_depth) throw nested_too_deep(cell.place);
      if (type.kind == Kind::collection) {
        heading.path.emplace_back(step);
        heading.type = type.element;
      } else if (const Field* field = field_named(type, step)) {
        enter(*field);
      } else if (homes.size() == 1) {
        enter(*homes.front());
        enter(*field_named(*heading.type, step));
      } else {
        const std::string nearest = report_.speller().nearest(step, type.fields, &Field::name);
        report_.add(
            codes::unknown_field, cell.place, std::string(whole),
            compose("there is no field {}{}", in_quotes(whole),
                    nearest.empty() ? "; if it is a note, begin it with #" : did_you_mean(nearest)),
            {nearest});
        return std::nullopt;
      }
    }
    return heading;
  }

  // Sorted by path, so that those of one sub-table are together.
  std::vector<Heading> without_repeats(std::vector<Heading> headings) const {
    std::ranges::stable_sort(headings, {}, &Heading::path);
    std::vector<Heading> kept;
    for (Heading& next : headings) {
      const Path none;
      const Path& last = kept.empty() ? none : kept.back().path;
      if (last.empty() || std::ranges::mismatch(last, next.path).in1 != last.end()) {
        kept.push_back(std::move(next));
      } else {
        report_.add(codes::repeated_key, next.cell->place, to_text(next.path),
                    compose("{} is named twice; keep one", to_text(last)),
                    {.related = {kept.back().cell->place, "it is also named here"}});
      }
    }
    return kept;
  }

  // Whether the baseline has that value already. Faults are left for the real binding to find.
  bool is_unchanged(const Heading& heading, const Node& node, const Value& entry) const {
    const Value& old = value_at(entry, heading.path);
    if (!old || !heading.field) return false;
    if (old.kind() == Kind::text) return node.is_text() && node.text() == old.text();
    Report ignored;
    const Setting setting{node, node};
    const Value value = bind_value({game_, ignored}, {*heading.field, *heading.type, absent_value},
                                   nullptr, {&setting, 1}, {});
    return ignored.error_count() == 0 && value == old;
  }

  void take_cell(const Cell* cell, const Heading& heading, const Value& old,
                 std::vector<Said>& said) const {
    const auto node = cell ? cells_.read(*cell, *heading.type) : std::nullopt;
    if (node && !is_unchanged(heading, *node, old)) said.push_back({heading.path, *node});
  }

  void add_members(std::span<const Said> said, std::size_t depth) {
    while (!said.empty()) {
      const Said& first = said.front();
      const auto end = std::ranges::find_if(
          said, [&](const Said& each) { return each.path[depth] != first.path[depth]; });
      tree_.add({Form::plain, first.value.place(), tree_.keep(first.path[depth])});
      if (first.path.size() == depth + 1) {
        tree_.add(first.value);
      } else {
        tree_.open(Form::object, first.value.place());
        add_members({said.begin(), end}, depth + 1);
        tree_.add(tree_.close());
      }
      said = {end, said.end()};
    }
  }

  bool is_note_row(const Row& row) const {
    const Cell* first = cell_in(row, 0);
    return (first && first->content == Cell::Content::text &&
            (trimmed(first->text).starts_with('#') || first->text.starts_with("```"))) ||
           std::ranges::all_of(row, [](const Cell& cell) { return trimmed(cell.text).empty(); });
  }

  void read_row(const Row& row, const Field& collection, const Cell& key,
                std::span<const Heading> headings) {
    const Type& type = *collection.type;
    const Cell* id_cell = cell_in(row, key.column);
    const auto id = id_cell ? cells_.read(*id_cell, *type.key.type) : std::nullopt;
    Value old = id ? baseline_.find(collection.name).find(id->text()) : Value();
    if (old && type.bare) old = Value::of_fields(*type.row, {old});
    // A copy or a replacement does not start from the baseline's entry, so every cell counts.
    for (const Heading& heading : headings) {
      const Cell* cell = heading.field ? nullptr : cell_in(row, heading.cell->column);
      if (cell && !is_one_of(folded(trimmed(cell->text)), {"", "edit", "optional"})) old = {};
    }
    std::vector<Said> said;
    for (const Heading& heading : headings)
      take_cell(cell_in(row, heading.cell->column), heading, old, said);
    if (!id && !said.empty() && (!id_cell || id_cell->content != Cell::Content::fault)) {
      report_.add(codes::missing_field, said.front().value.place(), collection.name,
                  compose("this row has no {}; if it is a note, begin it with #", type.key.name));
    }
    if (!id || (old && said.empty())) return;
    if (!old && is_one_of(id->text(), {"Total", "TOTAL", "Totals", "Sum", "SUM", "Average"})) {
      report_.add(codes::doubtful_entry, id->place(), collection.name,
                  compose("this row is read as an entry with the id {}; if it sums up the others, "
                          "begin it with #",
                          id->text()));
    }
    tree_.open(Form::object, id->place());
    tree_.add({Form::plain, id->place(), type.key.name});
    tree_.add(*id);
    add_members(said, 0);
    tree_.add(tree_.close());
  }

  bool read_collection() {
    const Field* collection = collection_named();
    const Row* header = collection ? take_header(collection->type->key.name) : nullptr;
    if (!header) return false;
    const Cell& key = *cell_naming(*header, collection->type->key.name);
    std::vector<Heading> headings;
    for (const Cell& cell : *header) {
      if (&cell == &key || is_note(cell.text)) continue;
      if (auto heading = heading_of(cell, *collection->type->row))
        headings.push_back(std::move(*heading));
    }
    headings = without_repeats(std::move(headings));
    tree_.add({Form::plain, key.place, collection->name});
    tree_.open(Form::list, key.place);
    for (const Row& row : rows_) {
      if (is_note_row(row)) continue;
      if (sheet_.is_csv && row.size() > header->size() && !is_note(row.back().text)) {
        report_.add(
            codes::doubtful_value, row.back().place, collection->name,
            "this row has more cells than the header; a cell with a separator in it needs quotes");
      }
      read_row(row, *collection, key, headings);
    }
    tree_.add(tree_.close());
    return true;
  }

  // Here each row names a field, and has its value in the next cell.
  bool read_other_fields() {
    const Row* header = take_header("field");
    if (!header) return false;
    const std::size_t column = cell_naming(*header, "field")->column;
    std::vector<Heading> headings;
    std::map<const Cell*, const Cell*> values;
    for (const Row& row : rows_) {
      const Cell* name = cell_in(row, column);
      if (!name || is_note_row(row) || is_note(name->text)) continue;
      values[name] = cell_in(row, column + 1);
      if (auto heading = heading_of(*name, root_)) headings.push_back(std::move(*heading));
    }
    headings = without_repeats(std::move(headings));
    std::vector<Said> said;
    for (const Heading& heading : headings)
      take_cell(values[heading.cell], heading, baseline_, said);
    add_members(said, 0);
    return true;
  }

  const Source& source_;
  const Sheet& sheet_;
  const Game& game_;
  const Type& root_;
  const Value& baseline_;
  Report& report_;
  TreeBuilder tree_;
  CellReader cells_;
  std::span<const Row> rows_;
  std::vector<Row> csv_rows_;
};

}  // namespace

Parts with_sheets_as_rows(Parts parts, const Game& game, const Type& root, const Value& baseline,
                          Report& report) {
  std::map<std::string, bool> is_read;  // For each workbook of several sheets.
  for (Source& source : parts.sources) {
    if (!source.sheet) continue;
    const std::size_t errors = report.error_count();
    std::optional<Source> rows;
    if (source.sheet->is_alone || !is_note(source.sheet->name))
      report.attempt([&] { rows = SheetReader(source, game, root, baseline, report).read(); });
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
