#include "compiler/bind/sheet_columns.h"

#include "compiler/bind/cells.h"
#include "compiler/bind/former_names.h"
#include "compiler/bind/key_errors.h"
#include "compiler/language/field_names.h"
#include "compiler/language/resolve.h"

namespace rulepack::compiler {
namespace {

struct Descent {
  Path path;
  Position at;
  std::string_view unknown_step = {};  // Set by a descent that failed.
  // The steps that are former names, each with the present one.
  std::vector<std::pair<std::string_view, std::string>> renamed = {};
};

// An `also` name may have a dot in it, or begin with # or $, and is then none the less one field.
bool is_other_name_in(const Type& table, const Cell& header) {
  const Field* field = table.other_names.empty() ? nullptr : field_named(table, header.text);
  return field && is_other_name(*field, header.text);
}

std::vector<std::string_view> steps_in(const Cell& header, const Type& table) {
  const std::string_view text = trimmed(header.text);
  return is_other_name_in(table, header) ? std::vector{text} : split(text, ".");
}

// Follows a header such as size.w, and tells whether each of its steps leads somewhere.
bool descend(Descent& descent, const Cell& header) {
  for (const std::string_view step : steps_in(header, *descent.at.type)) {
    if (descent.path.size() >= max_depth) throw nested_too_deep(header.place);
    // Which entry an id names differs from row to row, so here it stays as it is written.
    const Meaning meaning = descent.at.type->kind == Kind::collection
                                ? Meaning{.kind = Meaning::Kind::new_entry, .id = step}
                                : resolve(descent.at, step, Syntax::sheet);
    const auto inside =
        meaning.directive ? std::nullopt : enter(descent.at, meaning, {}, descent.path);
    if (!inside) {
      descent.unknown_step = step;
      return false;
    }
    if (meaning.is_field() && is_former_name(*inside->field, step))
      descent.renamed.emplace_back(step, inside->field->name);
    descent.at = *inside;
  }
  return true;
}

void refuse_header(const Cell& header, const Descent& descent, const Path& group, Report& report) {
  const std::string text =
      formatted("{}{}{}", to_text(group), group.empty() ? "" : ".", trimmed(header.text));
  if (report_deprecated(descent.at, {Form::plain, header.place, descent.unknown_step}, {text},
                        report))
    return;
  const std::string nearest =
      report.speller().nearest(descent.unknown_step, descent.at.type->fields, &Field::name);
  const std::string advice =
      descent.at.type->kind == Kind::list
          ? formatted("; write the items of {0} under the header {0}, as in {{{1}: ...}}",
                      to_text(descent.path), descent.unknown_step)
      : nearest.empty() ? "; if it is a note, begin it with #"
                        : did_you_mean(nearest);
  report.add_for_key(codes::unknown_field, header.place, text,
                     formatted("there is no field {}{}", in_quotes(text), advice), {nearest});
}

// Where the cells lead as one path, or nothing.
std::optional<Descent> descent_by(std::initializer_list<const Cell*> cells, const Position& table) {
  Descent descent{{}, table};
  const auto follow = [&](const Cell* cell) { return cell && descend(descent, *cell); };
  return std::ranges::all_of(cells, follow) ? std::optional(descent) : std::nullopt;
}

// The cells of a heading from the top that make its path. A group's name above a field of the table
// itself is only a caption, as in "Combat" above `attack`.
std::vector<const Cell*> steps_of(const Heading& heading, const Position& table, Report& report) {
  std::vector<const Cell*> cells = heading.cells;
  while (cells.size() > 1 && !descent_by({cells[0], cells[1]}, table) &&
         (!descent_by({cells[0]}, table) || (cells[0]->width > 1 && descent_by({cells[1]}, table))))
    cells.erase(cells.begin());
  // Rows above the header are notes, so such a row names a group only where nothing else would do.
  const auto grouped = descent_by({heading.above, cells[0]}, table);
  const auto alone = grouped ? descent_by({cells[0]}, table) : std::nullopt;
  if (grouped && !alone) cells.insert(cells.begin(), heading.above);
  if (alone && alone->path != grouped->path) {
    report.add_once(
        codes::doubtful_value, cells[0]->place, alone->path,
        formatted("this column is read as {}, since the row above the header is a note; "
                  "if it is {}, write that here",
                  to_text(alone->path), to_text(grouped->path)));
  }
  return cells;
}

// Gives nothing for a note, and after reporting an error.
std::optional<Column> column_of(const Heading& heading, const Position& table, Report& report) {
  const auto is_note = [&](const Cell* cell) {
    return cell->is_note() && !is_other_name_in(*table.type, *cell);
  };
  if (heading.cells.empty() || std::ranges::any_of(heading.cells, is_note)) return std::nullopt;
  Descent descent{{}, table};
  Place place;
  for (const Cell* cell : steps_of(heading, table, report)) {
    // What stands below a field with no parts is a caption, such as its unit.
    if (descent.at.type->kind != Kind::table && descent.at.type->kind != Kind::collection) break;
    if (refuse_faulty(*cell, report)) return std::nullopt;
    place = cell->place;
    if (is_reserved(trimmed(cell->text)) && !is_other_name_in(*descent.at.type, *cell))
      return Column{{folded(trimmed(cell->text))}, std::nullopt, place};
    const Path group = descent.path;
    if (!descend(descent, *cell)) {
      refuse_header(*cell, descent, group, report);
      return std::nullopt;
    }
    for (const auto& [former, current] : std::exchange(descent.renamed, {}))
      warn_of_former_name(report, node_of(*cell), former, current, descent.path);
  }
  return Column{std::move(descent.path), descent.at, place};
}

// A CSV file keeps no merges, so a cell that is not merged counts as far as the next one.
const Cell* cell_over(const Row& row, std::size_t number) {
  const auto next = std::ranges::upper_bound(row.cells, number, {}, &Cell::column);
  const Cell* cell = next == row.cells.begin() ? nullptr : &next[-1];
  return cell && (cell->width == 1 || number < cell->column + cell->width) ? cell : nullptr;
}

}  // namespace

const Type& Column::type() const {
  static const Type text{Kind::text};
  static const auto texts = [] {
    auto list = std::make_unique<Type>(Kind::list);
    list->element = &text;
    return list;
  }();
  return position ? *position->type : path.front().key == directives::was.name ? *texts : text;
}

std::vector<Heading> headings_in(std::span<const Row> header, const Row* above) {
  std::map<std::size_t, Heading> by_number;
  for (const Row& row : header) {
    std::size_t number = 0;
    for (const Cell& cell : row.cells) {
      if (cell.is_blank() || (cell.is_continued && &row != header.data())) continue;
      for (number = std::max(number, cell.column); number < cell.column + cell.width; ++number) {
        Heading& heading = by_number.try_emplace(number, Heading{number}).first->second;
        heading.cells.push_back(&cell);
        heading.is_covered = number > cell.column;
        if (above) heading.above = cell_over(*above, number);
      }
    }
  }
  std::vector<Heading> headings;
  headings.reserve(by_number.size());
  for (auto& [number, heading] : by_number) headings.push_back(std::move(heading));
  return headings;
}

const Field* field_named_by(const Cell& cell, const Position& table) {
  const Meaning meaning = resolve(table, steps_in(cell, *table.type).front(), Syntax::sheet);
  return meaning.is_field() ? meaning.field : nullptr;
}

Columns::Columns(std::span<const Heading> headings, const Position& table, Report& report)
    : slots_(headings.empty() ? 0 : headings.back().number + 1) {
  std::vector<std::pair<Column, const Heading*>> found;
  std::optional<Column> column;
  for (const Heading& heading : headings) {
    if (!heading.is_covered) column = column_of(heading, table, report);
    if (column) found.emplace_back(*column, &heading);
    slots_[heading.number].last_headed = heading.number;
  }
  for (std::size_t number = 1; number < size(); ++number)
    slots_[number].last_headed =
        std::max(slots_[number].last_headed, slots_[number - 1].last_headed);
  std::ranges::stable_sort(found, {},
                           [](const auto& each) -> const Path& { return each.first.path; });
  columns_.reserve(found.size());  // The slots point into it.
  std::size_t ordinal = 0;
  for (auto& [next, heading] : found) {
    const Column* last = columns_.empty() ? nullptr : &columns_.back();
    if (!last || !is_within(next.path, last->path)) {
      slots_[heading->number] = {&columns_.emplace_back(std::move(next)), ordinal = 0,
                                 heading->number};
    } else if (next.path == last->path &&
               (last->type().kind == Kind::list || heading->is_covered)) {
      slots_[heading->number] = {last, ++ordinal, heading->number};
    } else {
      report.add_once(codes::repeated_key, next.header, next.path,
                      formatted("{} is named twice; keep one", to_text(last->path)),
                      {.related = {last->header, "it is also named here"}});
    }
  }
}

const Column* Columns::at(std::size_t number) const {
  return number < size() && !covering(number) ? slots_[number].column : nullptr;
}

const Column* Columns::covering(std::size_t number) const {
  if (number >= size() || slots_[number].ordinal == 0) return nullptr;
  return slots_[number].column->type().kind == Kind::list ? nullptr : slots_[number].column;
}

const Column* Columns::list_before(std::size_t number) const {
  const std::size_t headed =
      slots_.empty() ? number : slots_[std::min(number, size() - 1)].last_headed;
  const Column* column = headed < number ? at(headed) : nullptr;
  return column && column->type().kind == Kind::list ? column : nullptr;
}

void Columns::place(const Cell& cell, std::size_t number, std::vector<PlacedCell>& placed) const {
  if (at(number) && !cell.is_blank()) placed.push_back({at(number), &cell, slots_[number].ordinal});
}

}  // namespace rulepack::compiler
