#include "compiler/merge/apply.h"

#include <algorithm>

namespace rulepack::compiler {
namespace {

// Sorted by path, and alike in the steps before `depth`.
using Batch = std::span<const Edit* const>;

// Takes the edits with the same next step off the front.
Batch take_group(Batch& edits, std::size_t depth) {
  const std::string& key = edits.front()->path[depth];
  const auto end =
      std::ranges::find_if(edits, [&](const Edit* edit) { return edit->path[depth] != key; });
  const Batch group(edits.begin(), end);
  edits = edits.subspan(group.size());
  return group;
}

Value applied(const Type& type, const Value& old, Batch edits, std::size_t depth) {
  if (edits.front()->path.size() == depth) return edits.front()->value;

  if (type.kind == Kind::table) {
    std::vector<Value> fields =
        old ? std::vector(old.fields().begin(), old.fields().end()) : type.blank_fields();
    while (!edits.empty()) {
      const Field& field = *type.field(edits.front()->path[depth]);
      fields[field.index] =
          applied(*field.type, fields[field.index], take_group(edits, depth), depth + 1);
    }
    return Value::of_fields(type, std::move(fields), old.place());
  }

  const Place place = edits.front()->value.place();
  std::vector<Entry> entries;
  entries.reserve(old.entries().size() + edits.size());
  auto kept = old.entries().begin();
  while (!edits.empty()) {
    const std::string& id = edits.front()->path[depth];
    while (kept != old.entries().end() && kept->id < id) entries.push_back(*kept++);
    const Value before = kept != old.entries().end() && kept->id == id ? (kept++)->value : Value();
    if (Value after = applied(*type.element, before, take_group(edits, depth), depth + 1)) {
      entries.push_back({id, std::move(after)});
    }
  }
  entries.insert(entries.end(), kept, old.entries().end());
  // If its size is now wrong, that is this mod's doing.
  const bool resized = entries.size() != old.entries().size();
  return Value::of_entries(type, std::move(entries), resized ? place : old.place());
}

}  // namespace

Value apply_edits(const Value& rules, std::span<const Edit> edits) {
  if (edits.empty()) return rules;
  std::vector<const Edit*> sorted;
  sorted.reserve(edits.size());
  for (const Edit& edit : edits) sorted.push_back(&edit);
  std::ranges::sort(sorted, [](const Edit* a, const Edit* b) { return a->path < b->path; });
  return applied(rules.type(), rules, sorted, 0);
}

}  // namespace rulepack::compiler
