#include "compiler/export/smallest_edits.h"

#include "compiler/language/permissions.h"
#include "compiler/merge/apply.h"
#include "compiler/model/derived_parts.h"

namespace rulepack::compiler {
namespace {

// The part of the rules that a mod must write whole to make that change. Inside an entry that mods
// replace whole, it is that entry, unless a patch is wanted. For what cannot be added or removed
// where it stands, it is the nearest entry around it that can be replaced.
Path settable_path(Position at, const Change& change, Grain grain) {
  const Path& path = change.path;
  std::size_t replaceable = path.size();
  const auto first = [&](std::size_t count) {
    return Path(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(count));
  };
  for (std::size_t length = 1; length <= path.size(); ++length) {
    const auto inside = at.of_step(path[length - 1]);
    if (!inside) break;
    const bool is_entry = at.type->kind == Kind::collection;
    if (is_entry && at.policy == ModPolicy::replace && grain == Grain::whole) return first(length);
    const bool comes_or_goes = length == path.size() && (!change.before || !change.after);
    if (comes_or_goes && !may_add(at) && (is_entry || !inside->type->is_container()))
      return first(replaceable);
    if (is_entry && may_add(at) && inside->type->kind != Kind::collection) replaceable = length;
    at = *inside;
  }
  return path;
}

// Whether the two have the same values in the fields that a mod cannot set.
bool has_same_fixed(const Value& a, const Value& b) {
  return std::ranges::all_of(a.type().fields, [&](const Field& field) {
    return !field.fixed || a.fields()[field.index] == b.find(field.name);
  });
}

struct EditFinder {
  // A new entry can have a fixed field only as a copy of one that has it.
  bool add_as_copy(const Path& path, const Value& entry) {
    if (entry.kind() != Kind::table || value_at(before, path) ||
        has_same_fixed(entry, arena.blank(entry.type())))
      return false;
    const PathView collection = parent_of(path);
    for (const auto& [id, old] : value_at(before, collection).entries()) {
      const Value& edited = value_at(after, collection).find(id);
      const Value& parent = edited ? edited : old;
      if (!has_same_fixed(entry, parent)) continue;
      edits.push_back({path, {}, EditKind::copy, std::string(id)});
      for (Change& change : diff(parent, entry, path)) {
        if (!slot_at(before.type(), change.path)->field->is_derived())
          edits.push_back({std::move(change.path), change.after});
      }
      return true;
    }
    return false;
  }

  bool add_as_items(const Path& path, const Value& list) {
    const std::vector<Edit> steps = item_edits(path, value_at(before, path), list, arena);
    edits.insert(edits.end(), steps.begin(), steps.end());
    return !steps.empty();
  }

  // A new entry takes the next position, so none need be written if the entries come in order.
  std::pair<std::size_t, double> place_of(const Path& path) const {
    const Field& section = after.type().known_field(path.front().key);
    const Field* position =
        section.type->row && path.size() > 1 ? section.type->row->position : nullptr;
    return {section.index,
            position ? after.fields()[section.index].find(path[1].key).find(position->name).number()
                     : 0};
  }

  const Value& before;
  const Value& after;
  Arena& arena;
  std::vector<Edit> edits = {};
};

}  // namespace

bool is_derived_by_game(const Game& game, const Type& root, const Change& change) {
  const auto slot = slot_at(root, change.path);
  return slot && game.rules->derives(*slot->field);
}

std::vector<Edit> item_edits(const Path& path, const Value& old, const Value& list, Arena& arena) {
  if (list.kind() != Kind::list || list.type().element->kind != Kind::text) return {};
  const ListChange change = diff_items(old, list);
  if (change.added.size() == list.items().size()) return {};
  std::vector<Edit> steps;
  if (!change.removed.empty())
    steps.push_back({path, arena.list(list.type(), change.removed), EditKind::remove_items});
  if (!change.added.empty())
    steps.push_back({path, arena.list(list.type(), change.added), EditKind::add_items});
  std::vector<Value> items(old.items().begin(), old.items().end());
  for (const Edit& step : steps) change_items(step, items);
  return std::ranges::equal(items, list.items()) ? steps : std::vector<Edit>();
}

std::vector<Edit> smallest_edits(const Game& game, const Value& before, const Value& after,
                                 Grain grain, Arena& arena) {
  Names names;
  const Position root = root_of_mod(game, before, names);
  std::vector<Path> paths;
  for (const Change& change :
       diff(without_derived_values(before, arena), without_derived_values(after, arena))) {
    if (is_derived_by_game(game, before.type(), change)) continue;
    Path path = settable_path(root, change, grain);
    while (!paths.empty() && is_within(paths.back(), path)) paths.pop_back();
    if (paths.empty() || !is_within(path, paths.back())) paths.push_back(std::move(path));
  }
  EditFinder finder{before, after, arena};
  if (grain == Grain::patch)
    std::ranges::stable_sort(paths, {}, [&](const Path& path) { return finder.place_of(path); });
  for (const Path& path : paths) {
    const Value& value = value_at(after, path);
    if (!finder.add_as_copy(path, value) &&
        !(grain == Grain::patch && finder.add_as_items(path, value)))
      finder.edits.push_back({path, value});
  }
  return std::move(finder.edits);
}

}  // namespace rulepack::compiler
