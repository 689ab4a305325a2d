#include "compiler/merge/conflicts.h"

#include "compiler/language/directives.h"
#include "compiler/model/canonical.h"
#include "compiler/model/derived_parts.h"
#include "compiler/model/diff.h"

namespace rulepack::compiler {
namespace {

// An excerpt of the value's JSON that starts a little before the offset `from`.
std::string in_brief(const Value& value, std::size_t from = 0) {
  if (!value) return "nothing";
  const std::string json = json_of(value);
  const std::size_t start =
      from - last_code_points(std::string_view(json).substr(0, from), 12).size();
  return (start > 0 ? "..." : "") + shortened(std::string_view(json).substr(start), 48);
}

// Excerpts of the old and the new value that show where they first differ.
std::pair<std::string, std::string> in_brief(const Change& change) {
  const std::string before = json_of(change.before);
  const std::string after = json_of(change.after);
  const auto alike =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  return {in_brief(change.before, alike > 36 ? alike : 0),
          in_brief(change.after, alike > 36 ? alike : 0)};
}

// Describes a change to a list, as in: without "a" and with "b" (and 2 more).
std::string items_in_brief(const Change& change) {
  const auto first_of = [](std::span<const Value> items) {
    return in_brief(items.front()) +
           (items.size() > 1 ? formatted(" (and {} more)", items.size() - 1) : "");
  };
  const auto [lost, gained] =
      word_list_change(change, {"without ", "with ", "in another order", first_of});
  return lost + (lost.empty() || gained.empty() ? "" : " and ") + gained;
}

class ConflictFinder {
 public:
  ConflictFinder(const Mod& mod, std::span<const Mod> earlier, const Removals& removals,
                 Report& report)
      : rivals_(mod, earlier), removals_(removals), report_(report) {}

  void check(const Edit& edit, const Value& old) {
    Arena scratch;
    for (const Change& change : diff(without_derived_values(old, scratch),
                                     without_derived_values(edit.value, scratch), edit.path)) {
      const Place place = change.after.place().file ? change.after.place() : edit.value.place();
      const std::string path = to_text(change.path);
      const auto removal = change.before ? removals_.end() : removals_.find(change.path);
      if (removal != removals_.end() && change.path.size() == edit.path.size() &&
          edit.starts_afresh)
        continue;
      if (removal != removals_.end() && rivals_.at(removal->second.origin) &&
          !change.before.is_written()) {
        report_.add(codes::conflict, place, change.path,
                    formatted("{} was removed by {}, and this brings it back with only what is "
                              "written here; say which you mean with {} or {}",
                              path, title_of(removal->second.origin), as_written(Mode::new_entry),
                              as_written(Mode::optional)),
                    {.related = {removal->second.place, "it is removed here"}});
      } else if (const Value* part = rival_part_of(change.before)) {
        const auto [before, after] = in_brief(change);
        const std::string rival = title_of(part->origin());
        report_.add(codes::conflict, place, change.path,
                    is_of_list(change)
                        ? formatted("{} is set here {}, which overrules the list from {}", path,
                                    items_in_brief(change), rival)
                        : formatted("{} becomes {} here, which overrules {} from {}", path, after,
                                    change.before ? before : "a removal", rival),
                    {.related = {part->place(), change.before ? "the earlier mod sets it here"
                                                              : "it is removed here"}});
      }
    }
  }

 private:
  std::string title_of(Origin origin) const { return in_quotes(rivals_.at(origin)->title.name); }

  // The value, or its first part, that was written by a rival. Null if none.
  const Value* rival_part_of(const Value& value) const {
    if (rivals_.at(value.origin())) return &value;
    for (const Value& field : value.fields()) {
      if (const Value* part = rival_part_of(field)) return part;
    }
    for (const Value& item : value.items()) {
      if (rivals_.at(item.origin())) return &item;
    }
    for (const Entry& entry : value.entries()) {
      if (const Value* part = rival_part_of(entry.value)) return part;
    }
    return nullptr;
  }

  Rivals rivals_;
  const Removals& removals_;
  Report& report_;
};

}  // namespace

Rivals::Rivals(const Mod& mod, std::span<const Mod> earlier) : earlier_(earlier) {
  for (std::vector<Origin> next = mod.follows; !next.empty();) {
    const Origin origin = next.back();
    next.pop_back();
    const std::vector<Origin>& more = earlier[static_cast<std::size_t>(origin)].follows;
    if (followed_.insert(origin).second) next.insert(next.end(), more.begin(), more.end());
  }
}

const Mod* Rivals::at(Origin origin) const {
  const auto index = static_cast<std::size_t>(origin);
  return index < earlier_.size() && !earlier_[index].is_foundation && !followed_.contains(origin)
             ? &earlier_[index]
             : nullptr;
}

void warn_of_conflicts(const Mod& mod, std::span<const Mod> earlier, const Value& before,
                       const Removals& removals, Report& report) {
  if (earlier.empty()) return;
  ConflictFinder finder(mod, earlier, removals, report);
  for (const Edit& edit : mod.edits) {
    if (!edit.builds_on_old()) finder.check(edit, value_at(before, edit.path));
  }
}

void warn_of_moved_baseline(const Mod& mod, const Value& old_baseline, const Value& baseline,
                            Report& report) {
  if (mod.is_foundation) return;  // It owes nothing to the values that the update changed.
  for (const Edit& edit : mod.edits) {
    if (&edit != mod.edits.data() && (&edit)[-1].path == edit.path) continue;
    for (const Change& change :
         diff(value_at(old_baseline, edit.path), value_at(baseline, edit.path), edit.path)) {
      const std::string path = to_text(change.path);
      const auto [before, after] = in_brief(change);
      report.add(codes::baseline_moved, edit.value.place(), change.path,
                 formatted("the game's update {}; check that this mod still does what you meant",
                           is_of_list(change)
                               ? formatted("left {} {}", path, items_in_brief(change))
                               : formatted("changed {} from {} to {}", path, before, after)));
    }
  }
}

}  // namespace rulepack::compiler
