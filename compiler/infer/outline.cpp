#include "compiler/infer/outline.h"

#include <algorithm>
#include <set>

namespace rulepack::compiler::infer {
namespace {

const FieldOutline* find(const TableOutline& table, const std::string& name) {
  const auto found = std::ranges::find(table.fields, name, &FieldOutline::name);
  return found == table.fields.end() ? nullptr : &*found;
}

TableOutline& current(TableOutline& table) {
  return table.merged_into ? current(*table.merged_into) : table;
}

bool is_flat(const TableOutline& table) {
  return std::ranges::none_of(table.fields, &FieldOutline::table);
}

std::size_t count_shared(const TableOutline& a, const TableOutline& b) {
  return static_cast<std::size_t>(std::ranges::count_if(
      a.fields, [&](const FieldOutline& field) { return find(b, field.name) != nullptr; }));
}

// An id keeps its type, since 7 and 7.0 are different ids.
bool have_common_base(const FieldOutline& a, const FieldOutline& b, bool is_in_id) {
  const auto [narrow, wide] = std::minmax(a.base, b.base);
  if (narrow == wide || is_in_id) return narrow == wide;
  return narrow == Base::unknown ||
         (narrow == Base::int32 && (wide == Base::int64 || wide == Base::real));
}

// The pairs of tables that are being compared, which are taken to fit when they are met again.
using Assumed = std::set<std::pair<const TableOutline*, const TableOutline*>>;

// Whether one table could hold the data of both, with no more JSON than they have.
bool could_merge(const TableOutline& a, const TableOutline& b, Assumed& assumed) {
  if (&a == &b || !assumed.emplace(&a, &b).second) return true;
  const std::size_t shared = count_shared(a, b);
  const bool is_rigid = a.is_closed || a.key() || b.key();
  if (shared == 0 || a.is_closed != b.is_closed ||
      (is_rigid && shared < std::max(a.fields.size(), b.fields.size())))
    return false;
  return std::ranges::all_of(a.fields, [&](const FieldOutline& field) {
    const FieldOutline* twin = find(b, field.name);
    if (!twin)
      return std::ranges::none_of(b.fields, [&](const FieldOutline& other) {
        return !other.also.empty() && other.also == field.also;
      });
    return field.also == twin->also && field.is_vector == twin->is_vector &&
           field.is_key == twin->is_key && field.made_of == twin->made_of &&
           have_common_base(
               field, *twin,
               field.is_key || (a.key() && std::ranges::count(a.key()->made_of, field.name) > 0)) &&
           (!field.table || !twin->table ||
            could_merge(current(*field.table), current(*twin->table), assumed));
  });
}

// A number of 0 that refers to nothing would become a reference in an optional field.
bool refer_alike(const FieldOutline& a, const FieldOutline& b) {
  return a.base == Base::unknown || b.base == Base::unknown ||
         (a.ref == b.ref &&
          (a.ref.empty() || a.base == Base::text || a.is_optional == b.is_optional));
}

// Whether a person would take the two for one kind of thing.
bool are_one_kind(const TableOutline& old, const TableOutline& added) {
  const Words& words = added.uses.front().words;
  const bool has_same_name = std::ranges::count(old.uses, words, &TableOutline::Use::words) > 0;
  // Monsters and items may have the same fields today, but will grow apart.
  if (old.is_root_row || added.is_root_row) {
    const Words& other = old.uses.front().words;
    if (!has_same_name && common_start(words, other).empty() && common_end(words, other).empty())
      return false;
  }
  if (added.is_closed && !has_same_name && added.fields.front().ref.empty()) return false;
  const auto keeps_ref = [&](const FieldOutline& field) {
    const FieldOutline* twin = find(old, field.name);
    return !twin || refer_alike(field, *twin);
  };
  if (!std::ranges::all_of(added.fields, keeps_ref)) return false;

  const std::size_t shared = count_shared(old, added);
  const auto [fewer, more] = std::minmax({old.fields.size(), added.fields.size()});
  if (shared == more) return true;
  if (has_same_name) return shared == fewer || (shared > 1 && 2 * shared >= more);
  return shared == fewer && shared > 1 && shared + 1 == more && !old.is_root_row &&
         !added.is_root_row;
}

void append_in_order(TableOutline& table, std::set<const TableOutline*>& seen,
                     std::vector<TableOutline*>& tables) {
  if (!seen.insert(&table).second) return;
  for (FieldOutline& field : table.fields) {
    if (field.table) append_in_order(*(field.table = &current(*field.table)), seen, tables);
  }
  tables.push_back(&table);
}

}  // namespace

bool FieldOutline::is_collection() const {
  return table && is_vector && table->key();
}

const Node* text_among_numbers(const FieldOutline& field) {
  const ScalarFacts& facts = field.facts;
  const bool is_mixed = field.base == Base::text || field.base == Base::json;
  return is_mixed && facts.numbers > 1 && 4 * facts.numbers >= 3 * facts.count ? facts.first_text
                                                                               : nullptr;
}

bool has_few_values(const FieldOutline& field) {
  const std::size_t values = field.facts.examples.size();
  return field.base == Base::text && field.ref.empty() && !field.is_key && values > 1 &&
         values <= ScalarFacts::most_examples && field.facts.count >= 4 * values;
}

const FieldOutline* TableOutline::key() const {
  const auto found = std::ranges::find_if(fields, &FieldOutline::is_key);
  return found == fields.end() ? nullptr : &*found;
}

TableOutline* Outline::add(TableOutline table) {
  for (TableOutline& old : tables_) {
    if (Assumed assumed;
        old.merged_into || !are_one_kind(old, table) || !could_merge(old, table, assumed))
      continue;
    merge(old, table);
    return &current(old);
  }
  return &tables_.emplace_back(std::move(table));
}

// Joining the tables inside may come back to `into`, or merge it into yet another table. So those
// are joined last, once `into` has all its fields.
void Outline::merge(TableOutline& into, const TableOutline& other) {
  std::vector<std::pair<std::string, TableOutline*>> inner;
  for (FieldOutline& field : into.fields)
    field.is_optional = field.is_optional || !find(other, field.name);
  for (const FieldOutline& field : other.fields) {
    const auto twin = std::ranges::find(into.fields, field.name, &FieldOutline::name);
    if (twin == into.fields.end()) {
      into.fields.emplace_back(field).is_optional = true;
      continue;
    }
    if (twin->base == Base::unknown)
      std::tie(twin->table, twin->ref) = std::pair(field.table, field.ref);
    if (!refer_alike(*twin, field)) twin->ref.clear();
    if (field.table) inner.emplace_back(field.name, field.table);
    twin->base = std::max(twin->base, field.base);
    twin->is_optional = twin->is_optional || field.is_optional;
    twin->facts.add(field.facts);
  }
  into.uses.insert(into.uses.end(), other.uses.begin(), other.uses.end());
  const auto table_in = [&](const std::string& name) -> TableOutline*& {
    return std::ranges::find(current(into).fields, name, &FieldOutline::name)->table;
  };
  for (const auto& [name, table] : inner) {
    TableOutline* both = table_for_both(current(*table_in(name)), current(*table));
    table_in(name) = both;
  }
}

// A flat table, such as one that names an entry, has other uses that must keep their `ref`. So it
// is copied, where a deeper table is merged away.
TableOutline* Outline::table_for_both(TableOutline& a, TableOutline& b) {
  if (&a == &b) return &a;
  if (is_flat(a) && is_flat(b)) {
    TableOutline both = a;
    merge(both, b);
    return add(std::move(both));
  }
  TableOutline& into = is_flat(a) ? b : a;
  TableOutline& other = is_flat(a) ? a : b;
  if (!is_flat(other)) other.merged_into = &into;
  merge(into, other);
  return &current(into);
}

std::vector<TableOutline*> Outline::tables_in_order() {
  std::set<const TableOutline*> seen;
  std::vector<TableOutline*> tables;
  append_in_order(root_, seen, tables);
  return tables;
}

}  // namespace rulepack::compiler::infer
