#include "compiler/merge/renaming.h"

#include "compiler/language/directives.h"
#include "compiler/language/rows.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

// The renames that lead from an entry that only `old` has to one that only `now` has, under the
// names that `old` has for its collections.
Renames renames_between(const Ruleset& old, const Ruleset& now) {
  Renames found;
  std::set<std::pair<const Field*, std::string>> reached;
  const auto consider = [&](const Field* field, const std::string& from, const std::string& to) {
    const Field* later = field ? counterpart_in(now.rules.type(), *field) : nullptr;
    if (!later) return;
    const Value& before = old.rules.fields()[field->index];
    const Value& after = now.rules.fields()[later->index];
    if (before.entries().find(from) && !after.entries().find(from) && !before.find(to) &&
        after.entries().find(to) && !found.find(field->name, from) &&
        reached.emplace(field, to).second)
      found.put({field->name, from, to});
  };
  for (const Rename& each : now.lineage.renames.all()) {
    const Field* field = now.rules.type().field(each.collection);
    consider(field ? counterpart_in(old.rules.type(), *field) : nullptr, each.from, each.to);
  }
  for (const Rename& each : old.lineage.renames.all())
    consider(old.rules.type().field(each.collection), each.to, each.from);
  return found;
}

class IdChanger {
 public:
  IdChanger(Renames renames, Arena& arena) : renames_(std::move(renames)), arena_(arena) {}

  Value change_all(const Value& rules) {
    return renames_.empty() ? rules : changed(Field(), rules, {});
  }

  // A change for each entry that got another id.
  std::vector<Change> renamed;

 private:
  Value changed(const Field& field, const Value& value, const Trail& at) {
    switch (value.kind()) {
      case Kind::absent: return value;
      case Kind::table:
        return arena_.table_of(value.type(), [&](const Field& inner) {
          return changed(inner, value.fields()[inner.index], at / inner.name);
        });
      case Kind::list:
        return arena_.list_of(value.type(), value.items().size(), [&](std::size_t index) {
          return changed(field, value.items()[index], at[index]);
        });
      case Kind::collection: return changed_entries(field, value, at);
      default: break;
    }
    const Rename* rename = field.ref.empty() ? nullptr : renames_.find(field.ref, id_of(value));
    return rename ? reference_to(rename->to, value, arena_) : value;
  }

  Value changed_entries(const Field& field, const Value& collection, const Trail& at) {
    const Type& type = collection.type();
    std::map<std::string, Value> by_id;
    for (const auto& [old_id, entry] : collection.entries()) {
      const Rename* own = at.depth() == 1 ? renames_.find(field.name, old_id) : nullptr;
      const Rename* rename = own ? own : renames_.find(type.key.ref, old_id);
      std::string id = rename ? rename->to : with_parts_renamed(type, old_id, renames_).first;
      if (by_id.contains(id) || collection.find(id)) id = old_id;
      if (own)
        renamed.push_back(
            {.path = (at / id).path(), .cosmetic = field.cosmetic, .renamed_from = own->from});
      by_id.emplace(id, changed(entry_field(field), entry, at / id));
    }
    std::vector<Entry> entries;
    entries.reserve(by_id.size());
    for (const auto& [id, entry] : by_id) entries.push_back({id, entry});
    return arena_.collection(type, entries);
  }

  const Renames renames_;
  Arena& arena_;
};

// A field is renamed in every table of its type, so its path has `all` in place of an id.
void add_renamed_fields(const Type& old, const Type& now, bool is_cosmetic, const Trail& at,
                        std::set<const Type*>& seen, std::vector<Change>& changes) {
  if (&old == &now || old.kind != now.kind || at.depth() > max_depth || !seen.insert(&now).second)
    return;
  if (now.element) {
    return add_renamed_fields(*old.element, *now.element, is_cosmetic,
                              now.row ? at / directives::all.name : at, seen, changes);
  }
  for (const Field& field : now.fields) {
    const Field* former = counterpart_in(old, field);
    if (!former) continue;
    const bool is_wording = is_cosmetic || field.cosmetic;
    if (former->name != field.name)
      changes.push_back(
          {.path = (at / field.name).path(), .cosmetic = is_wording, .renamed_from = former->name});
    add_renamed_fields(*former->type, *field.type, is_wording, at / field.name, seen, changes);
  }
}

}  // namespace

void record_renames(std::vector<Rename> stated, const Value& rules, Renames& renames,
                    Report& report) {
  // An entry that was skipped or refused has no former ids either.
  std::erase_if(stated, [&](const Rename& each) { return !rules[each.collection].find(each.to); });
  // An entry that is renamed again takes its earlier ids along.
  Renames again;
  for (const Rename& rename : stated) {
    if (!rules[rename.collection].find(rename.from)) again.put(rename);
  }
  for (Rename& earlier : stated.empty() ? std::vector<Rename>() : renames.all()) {
    if (const Rename* next = again.find(earlier.collection, earlier.to)) {
      std::tie(earlier.to, earlier.origin, earlier.mod_name) =
          std::tie(next->to, next->origin, next->mod_name);
      renames.put(std::move(earlier));
    }
  }
  for (const Rename& rename : stated) {
    const Path path{rename.collection, rename.to};
    const Value& present = rules[rename.collection].find(rename.from);
    const Rename* rival = renames.find(rename.collection, rename.from);
    if (present) {
      report.add(codes::bad_rename, rename.place, path,
                 formatted("{} says that it was {}, but {} still has an entry of that id",
                           to_text(path), in_quotes(rename.from), rename.collection),
                 {.related = {start_of(present.place()), "that entry is here"}});
    } else if (rival && rival->to != rename.to) {
      report.add(
          codes::bad_rename, rename.place, path,
          formatted(
              "{} says that it was {}, but so does {}; a former id can lead to only one entry",
              to_text(path), in_quotes(rename.from), in_quotes(rival->to)),
          {.related = {rival->place, "the other says so here"}});
    } else if (!rival) {
      renames.put(rename);
    }
  }
}

Renames with_collections_renamed(const Renames& renames, const Schema& later) {
  Renames kept;
  for (Rename& rename : renames.all()) {
    const Field* collection = later.root->successor_of(rename.collection);
    if (!collection) continue;
    rename.collection = collection->name;
    kept.put(std::move(rename));
  }
  return kept;
}

Value with_later_ids(const Ruleset& old, const Ruleset& now, Arena& arena) {
  return IdChanger(renames_between(old, now), arena).change_all(old.rules);
}

std::vector<Change> compare_across_renames(const Ruleset& before, const Ruleset& after,
                                           Arena& arena) {
  const Type& root = after.rules.type();
  std::vector<Change> changes;
  std::set<const Type*> seen;
  add_renamed_fields(before.rules.type(), root, false, {}, seen, changes);
  IdChanger changer(renames_between(before, after), arena);
  const Value carried = changer.change_all(before.rules);
  for (Change& change : changer.renamed) {
    std::string& collection = change.path.front().key;
    collection = counterpart_in(root, before.rules.type().known_field(collection))->name;
    changes.push_back(std::move(change));
  }
  std::ranges::move(diff(carried, after.rules), std::back_inserter(changes));
  return changes;
}

}  // namespace rulepack::compiler
