#include "compiler/merge/apply.h"

#include <algorithm>
#include <unordered_set>

#include "compiler/model/canonical.h"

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

Value applied(const Type& type, const Value& old, EditRun edits, std::size_t depth) {
  if (edits.front()->path.size() == depth) {
    Value value = old;
    for (const Edit* edit : edits) value = result_of(*edit, value);
    return value;
  }
  if (type.kind == Kind::table) {
    std::vector<Value> fields =
        old ? std::vector(old.fields().begin(), old.fields().end()) : type.blank_fields();
    while (!edits.empty()) {
      const Field& field = type.known_field(edits.front()->path[depth].key);
      fields[field.index] =
          applied(*field.type, fields[field.index], take_group(edits, depth), depth + 1);
    }
    return Value::of_fields(type, std::move(fields), old.provenance());
  }

  const Provenance first = edits.front()->value.provenance();
  std::vector<Entry> changes;
  while (!edits.empty()) {
    const std::string& id = edits.front()->path[depth].key;
    changes.push_back(
        {id, applied(*type.element, old.find(id), take_group(edits, depth), depth + 1)});
  }
  const Value collection =
      Value::of_entries(type, std::move(changes), old.provenance(), old.entries());
  // If the size changed, an error about the size should point at this mod.
  return collection.entries().size() == old.entries().size() ? collection : collection.by(first);
}

}  // namespace

Value result_of(const Edit& edit, const Value& old) {
  if (edit.kind != EditKind::add_items && edit.kind != EditKind::remove_items) return edit.value;
  std::vector<Value> items(old.items().begin(), old.items().end());
  if (edit.kind == EditKind::add_items) {
    items.insert(items.end(), edit.value.items().begin(), edit.value.items().end());
  } else {
    std::unordered_set<std::string> unwanted;
    for (const Value& item : edit.value.items()) unwanted.insert(json_of(item));
    std::erase_if(items, [&](const Value& item) { return unwanted.contains(json_of(item)); });
  }
  return Value::of_items(edit.value.type(), std::move(items), edit.value.provenance());
}

Value apply_edits(const Value& value, std::span<const Edit> edits, std::size_t depth) {
  if (edits.empty()) return value;
  std::vector<const Edit*> sorted;
  sorted.reserve(edits.size());
  for (const Edit& edit : edits) sorted.push_back(&edit);
  std::ranges::stable_sort(sorted, {}, &Edit::path);
  return applied(value.type(), value, sorted, depth);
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
