#include "compiler/merge/conflicts.h"

#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"

namespace rulepack::compiler {
namespace {

std::string in_brief(const Value& value) {
  if (!value) return "nothing";
  const std::string json = json_of(value);
  const std::string_view start = first_code_points(json, 48);
  return compose("{}{}", start, start.size() < json.size() ? "..." : "");
}

class ConflictFinder {
 public:
  ConflictFinder(std::span<const Mod> earlier, const Removals& removals, Report& report)
      : earlier_(earlier), removals_(removals), report_(report) {}

  void check(const Edit& edit, const Value& old) {
    for (const Change& change : diff(old, edit.value, edit.path)) {
      const Place place = change.after.place().file ? change.after.place() : edit.value.place();
      const std::string path = to_text(change.path);
      const auto removal = change.before ? removals_.end() : removals_.find(change.path);
      if (removal != removals_.end() && rival_of(removal->second.origin)) {
        report_.add(codes::conflict, place, path,
                    compose("{} was removed by {}, and this brings it back with only what is "
                            "written here",
                            path, title_of(removal->second.origin)),
                    {.related = {removal->second.place, "it is removed here"}});
      } else if (const Value* part = rival_part_of(change.before)) {
        report_.add(
            codes::conflict, place, path,
            compose("{} becomes {} here, which overrules {} from {}", path, in_brief(change.after),
                    in_brief(change.before), title_of(part->origin())),
            {.related = {part->place(), "the earlier mod sets it here"}});
      }
    }
  }

 private:
  // The earlier mod of that origin, if overruling it is worth a warning.
  const Mod* rival_of(Origin origin) const {
    const auto index = static_cast<std::size_t>(origin);
    return index < earlier_.size() && !earlier_[index].is_foundation ? &earlier_[index] : nullptr;
  }

  std::string title_of(Origin origin) const { return in_quotes(rival_of(origin)->title.name); }

  // The value or the first part of it that a rival wrote, or null.
  const Value* rival_part_of(const Value& value) const {
    if (rival_of(value.origin())) return &value;
    for (const Value& field : value.fields()) {
      if (const Value* part = rival_part_of(field)) return part;
    }
    for (const Entry& entry : value.entries()) {
      if (const Value* part = rival_part_of(entry.value)) return part;
    }
    return nullptr;
  }

  std::span<const Mod> earlier_;
  const Removals& removals_;
  Report& report_;
};

}  // namespace

void warn_of_conflicts(const Mod& mod, std::span<const Mod> earlier, const Value& before,
                       const Removals& removals, Report& report) {
  if (earlier.empty()) return;
  ConflictFinder finder(earlier, removals, report);
  for (const Edit& edit : mod.edits) {
    if (!edit.builds_on_old()) finder.check(edit, value_at(before, edit.path));
  }
}

void warn_of_moved_baseline(const Mod& mod, const Value& old_baseline, const Value& baseline,
                            Report& report) {
  for (const Edit& edit : mod.edits) {
    if (&edit != mod.edits.data() && (&edit)[-1].path == edit.path) continue;
    for (const Change& change :
         diff(value_at(old_baseline, edit.path), value_at(baseline, edit.path), edit.path)) {
      const std::string path = to_text(change.path);
      report.add(codes::baseline_moved, edit.value.place(), path,
                 compose("the game's update changed {} from {} to {}; check that this mod still "
                         "does what you meant",
                         path, in_brief(change.before), in_brief(change.after)));
    }
  }
}

}  // namespace rulepack::compiler
