#include "compiler/infer/outline.h"

#include <algorithm>
#include <set>

namespace rulepack::compiler::infer {
namespace {

const FieldOutline* find(const TableOutline& table, const std::string& name) {
  const auto found = std::ranges::find(table.fields, name, &FieldOutline::name);
  return found == table.fields.end() ? nullptr : &*found;
}

// Whether one type can serve for both fields, and lose nothing of either.
bool go_together(const FieldOutline& a, const FieldOutline& b, bool has_key) {
  if (a.also != b.also || a.is_vector != b.is_vector || a.is_key != b.is_key ||
      a.made_of != b.made_of)
    return false;
  if (a.base == Base::unknown || b.base == Base::unknown) return !has_key || a.base == b.base;
  const auto [narrow, wide] = std::minmax(a.base, b.base);
  // A number of 0 that refers to nothing would be a reference once it is optional.
  const bool keeps_meaning =
      a.ref.empty() || a.base == Base::text || a.is_optional == b.is_optional;
  return a.ref == b.ref && a.table == b.table && keeps_meaning &&
         (narrow == wide ||
          (!has_key && narrow == Base::int32 && (wide == Base::int64 || wide == Base::real)));
}

bool have_one_shape(const TableOutline& old, const TableOutline& added) {
  const Words& words = added.uses.front().words;
  const auto is_called_so = [&](const TableOutline::Use& use) { return use.words == words; };
  const bool has_same_name = std::ranges::any_of(old.uses, is_called_so);
  if (old.uses.empty() || old.is_closed != added.is_closed) return false;
  // Two kinds of thing may be alike today, but will grow apart.
  if (old.is_root_row || added.is_root_row) {
    const Words& other = old.uses.front().words;
    if (common_start(words, other).empty() && common_end(words, other).empty()) return false;
  }
  if (added.is_closed && !has_same_name && added.fields.front().ref.empty()) return false;

  std::size_t shared = 0;
  for (const FieldOutline& field : added.fields) {
    const FieldOutline* twin = find(old, field.name);
    if (twin ? !go_together(*twin, field, added.key() != nullptr) : field.is_key) return false;
    shared += twin ? 1 : 0;
  }
  if (!old.key() != !added.key()) return false;
  const auto [fewer, more] = std::minmax({old.fields.size(), added.fields.size()});
  // Under one name, a table that merely lacks some fields of another is the same kind of thing.
  return shared == more || (shared == fewer && has_same_name && !added.is_closed && !added.key());
}

void widen(TableOutline& old, TableOutline added) {
  for (FieldOutline& field : old.fields)
    field.is_optional = field.is_optional || !find(added, field.name);
  for (FieldOutline& field : added.fields) {
    const auto twin = std::ranges::find(old.fields, field.name, &FieldOutline::name);
    if (twin == old.fields.end()) {
      old.fields.emplace_back(std::move(field)).is_optional = true;
      continue;
    }
    if (twin->base == Base::unknown)
      std::tie(twin->table, twin->ref) = std::pair(field.table, field.ref);
    twin->base = std::max(twin->base, field.base);
    twin->is_optional = twin->is_optional || field.is_optional;
    twin->facts.add(field.facts);
  }
  old.uses.push_back(std::move(added.uses.front()));
}

void append_in_order(TableOutline& table, std::set<const TableOutline*>& seen,
                     std::vector<TableOutline*>& tables) {
  if (!seen.insert(&table).second) return;
  for (const FieldOutline& field : table.fields) {
    if (field.table) append_in_order(*field.table, seen, tables);
  }
  tables.push_back(&table);
}

}  // namespace

bool FieldOutline::is_collection() const {
  return table && is_vector && table->key();
}

const FieldOutline* TableOutline::key() const {
  const auto found = std::ranges::find_if(fields, &FieldOutline::is_key);
  return found == fields.end() ? nullptr : &*found;
}

TableOutline* Outline::add(TableOutline table) {
  for (TableOutline& old : tables_) {
    if (!have_one_shape(old, table)) continue;
    widen(old, std::move(table));
    return &old;
  }
  return &tables_.emplace_back(std::move(table));
}

std::vector<TableOutline*> Outline::tables_in_order() {
  std::set<const TableOutline*> seen;
  std::vector<TableOutline*> tables;
  append_in_order(root_, seen, tables);
  return tables;
}

}  // namespace rulepack::compiler::infer
