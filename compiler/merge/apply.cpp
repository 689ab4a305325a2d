#include "compiler/merge/apply.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

namespace rulepack::compiler {
namespace {

// Edits that are sorted by path, and whose paths share their first `depth` steps.
using EditRun = std::span<const Edit* const>;

// Takes the edits with the same next step off the front.
EditRun take_group(EditRun& edits, std::size_t depth) {
  const std::string& key = edits.front()->path[depth].key;
  const auto end =
      std::ranges::find_if(edits, [&](const Edit* edit) { return edit->path[depth].key != key; });
  const EditRun group(edits.begin(), end);
  edits = edits.subspan(group.size());
  return group;
}

Value applied(const Type& type, const Value& old, EditRun edits, std::size_t depth, Arena& arena) {
  if (edits.front()->path.size() == depth) return result_of(edits, old, arena);
  if (type.kind == Kind::table) {
    std::vector<Value> fields =
        old ? std::vector(old.fields().begin(), old.fields().end()) : type.blank_fields();
    while (!edits.empty()) {
      const Field& field = type.known_field(edits.front()->path[depth].key);
      fields[field.index] =
          applied(*field.type, fields[field.index], take_group(edits, depth), depth + 1, arena);
    }
    return arena.table(type, fields, old.provenance());
  }

  const Provenance first = edits.front()->value.provenance();
  std::vector<Entry> changes;
  while (!edits.empty()) {
    const std::string& id = edits.front()->path[depth].key;
    changes.push_back(
        {id, applied(*type.element, old.find(id), take_group(edits, depth), depth + 1, arena)});
  }
  const Value collection = arena.collection(type, changes, old.provenance(), old.entries());
  // If the size changed, an error about the size should point at this mod.
  return collection.entries().size() == old.entries().size() ? collection : collection.by(first);
}

}  // namespace

void change_items(const Edit& edit, std::vector<Value>& items) {
  const std::span<const Value> given = edit.value.items();
  if (edit.kind == EditKind::add_items) {
    items.insert(items.end(), given.begin(), given.end());
  } else if (!given.empty()) {
    const std::unordered_set<Value, ValueHash> unwanted(given.begin(), given.end());
    std::erase_if(items, [&](const Value& item) { return unwanted.contains(item); });
  }
}

Value result_of(std::span<const Edit* const> edits, const Value& old, Arena& arena) {
  const auto first_step =
      std::find_if_not(edits.rbegin(), edits.rend(), std::mem_fn(&Edit::changes_items)).base();
  const Value& start = first_step == edits.begin() ? old : first_step[-1]->value;
  if (first_step == edits.end()) return start;
  std::vector<Value> items(start.items().begin(), start.items().end());
  for (const Edit* edit : std::span(first_step, edits.end())) change_items(*edit, items);
  return arena.list(edits.back()->value.type(), items, edits.back()->value.provenance());
}

Value apply_edits(const Value& value, std::span<const Edit> edits, Arena& arena,
                  std::size_t depth) {
  if (edits.empty()) return value;
  std::vector<const Edit*> sorted;
  sorted.reserve(edits.size());
  for (const Edit& edit : edits) sorted.push_back(&edit);
  std::ranges::stable_sort(sorted, {}, &Edit::path);
  return applied(value.type(), value, sorted, depth, arena);
}

void trace_removals(const Mod& mod, Removals& removals) {
  for (const Edit& edit : mod.edits) {
    if (edit.kind == EditKind::erase) {
      removals.emplace(edit.path, edit.value.provenance());
    } else {
      removals.erase(edit.path);
    }
  }
}

}  // namespace rulepack::compiler
