#include "compiler/bind/sheet_changes.h"

#include <set>

#include "compiler/bind/key_errors.h"
#include "compiler/bind/values.h"
#include "compiler/language/former_ids.h"
#include "compiler/model/lookup.h"

namespace rulepack::compiler {
namespace {

// Errors are left for the real binding to find.
bool equals(const CellValue& cell, const Value& old) {
  if (!old || !cell.column->position) return false;
  if (old.kind() == Kind::text && !old.type().is_json)
    return cell.value.is_text() && cell.value.text() == old.text();
  Position position = *cell.column->position;
  position.names = nullptr;  // As in a baseline, fixed fields may be written.
  Report ignored;
  Arena scratch;
  const Setting setting{cell.value, cell.value};
  const Value value = bind_value({*position.game, scratch, ignored}, position, {&setting, 1}, {});
  return ignored.error_count() == 0 && value == old;
}

// Where a cell leads in the rules after the earlier mods.
struct Destination {
  Path path;  // With each id as the rules spell it.
  // The outermost table on the way that is not there. A change to any cell inside that table makes
  // the table anew, and its other cells must then count too, or their fields would be zero.
  std::optional<Path> missing_table;
};

Destination destination_of(const CellValue& cell, Position at) {
  Destination found;
  for (const PathStep& step : cell.column->path) {
    if (at.type->kind == Kind::table && !*at.old && !found.missing_table)
      found.missing_table = found.path;
    const auto inside = enter(at, resolve(at, step.key, Syntax::sheet), {}, found.path);
    if (!inside) break;
    at = *inside;
  }
  return found;
}

// Whether the cell is a $was with only former ids that the game knows already.
bool repeats_renames(const CellValue& cell, const Position& collection, std::string_view id) {
  const auto leads_here = [&](const Node& former) {
    const auto current = current_id(collection, former.text());
    return current && current->id == id;
  };
  return cell.column->path.front().key == directives::was.name && cell.value.is_list() &&
         std::ranges::all_of(cell.value.items(), leads_here);
}

void drop_unchanged(std::vector<CellValue>& cells, const Position& now, const Value& baseline) {
  std::vector<std::pair<Destination, bool>> facts;  // For each cell, with whether it is unchanged.
  std::set<Path> made_anew;
  for (const CellValue& cell : cells) {
    Destination to = destination_of(cell, now);
    const bool is_unchanged = equals(cell, value_at(baseline, to.path));
    if (!is_unchanged && to.missing_table) made_anew.insert(*to.missing_table);
    facts.emplace_back(std::move(to), is_unchanged);
  }
  std::vector<CellValue> kept;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto& [to, is_unchanged] = facts[i];
    const bool refills = to.missing_table && made_anew.contains(*to.missing_table);
    if (!is_unchanged || (refills && !cells[i].column->position->field->fixed))
      kept.push_back(cells[i]);
  }
  cells = std::move(kept);
}

}  // namespace

bool SheetChanges::trim_row(const Node& id, std::vector<CellValue>& cells, const Trail& at,
                            Report& report) {
  if (!baseline_) return true;
  std::vector<Member> directives;
  for (const auto& [column, value] : cells) {
    if (!column->position)
      directives.push_back({{Form::plain, {}, column->path.front().key}, value});
  }
  const Member row{id, id.with(directives)};
  Meaning meaning = resolve_entry(now_, row);
  if (meaning.kind == Meaning::Kind::new_entry && !now_.old->shares(baseline_)) {
    // An earlier mod may have removed the entry.
    Position original = now_;
    std::tie(original.old, original.names) = std::pair(&baseline_, &baseline_names_);
    meaning = resolve_entry(original, row);
    // The entry was renamed instead, so its former display name is the id of a new entry.
    if (now_.old->find(meaning.id)) return true;
  }
  const Value& original = baseline_.find(meaning.id);
  if (meaning.kind != Meaning::Kind::entry || !original) return true;

  const Type& type = *now_.type;
  std::erase_if(cells,
                [&](const CellValue& cell) { return repeats_renames(cell, now_, meaning.id); });
  const Mode mode = declared_mode(now_, directives_of(type, row.value));
  const bool starts_afresh = mode == Mode::new_entry || mode == Mode::replace;
  const Value start = starts_afresh ? Value() : Value::row_of(type, now_.old->find(meaning.id));
  drop_unchanged(cells, {now_.game, now_.names, type.row, &start}, Value::row_of(type, original));

  // The binder finds two rows for one entry only if it sees both.
  const auto [first, is_new] = seen_.try_emplace(std::string(meaning.id), id, !cells.empty());
  if (!is_new && first->second.second == cells.empty())
    refuse_repeat(report, id, first->second.first, at / meaning.id);
  return !cells.empty();
}

void SheetChanges::trim_fields(std::vector<CellValue>& cells) const {
  if (baseline_) drop_unchanged(cells, now_, baseline_);
}

}  // namespace rulepack::compiler
