// Walks over the parts of a value that hold derived fields.
#pragma once

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// A copy of a table or list in which `change` has replaced each part that holds derived fields.
// `change` takes the part and its index. If no part changes, the result is the value itself.
template <typename Change>
Value with_parts_changed(const Value& value, Arena& arena, const Change& change) {
  const bool is_list = value.kind() == Kind::list;
  const std::span<const Value> parts = is_list ? value.items() : value.fields();
  std::vector<Value> changed;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!parts[i] || !parts[i].type().holds_derived) continue;
    const Value part = change(parts[i], i);
    if (part.shares(parts[i])) continue;
    if (changed.empty()) changed.assign(parts.begin(), parts.end());
    changed[i] = part;
  }
  if (changed.empty()) return value;
  return is_list ? arena.list(value.type(), changed, value.provenance())
                 : arena.table(value.type(), changed, value.provenance());
}

// The same for the entries of a collection that it does not share with `skipped`.
template <typename Change>
Value with_entries_changed(const Value& collection, Entries skipped, Arena& arena,
                           const Change& change) {
  std::vector<Entry> changed;
  for_each_unshared(skipped, collection.entries(),
                    [&](std::string_view id, const Value& /*skipped*/, const Value& entry) {
                      const Value now = entry ? change(entry, id) : entry;
                      if (!now.shares(entry)) changed.push_back({id, now});
                    });
  return changed.empty() ? collection
                         : arena.collection(collection.type(), changed, collection.provenance(),
                                            collection.entries());
}

// The value with its derived fields back at their defaults, which is how a mod writes it.
Value without_derived_values(const Value& value, Arena& arena);

}  // namespace rulepack::compiler
