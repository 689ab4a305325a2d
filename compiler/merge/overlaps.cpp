#include "compiler/merge/overlaps.h"

#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"

namespace rulepack::compiler {
namespace {

std::string shown(const Value& value) {
  if (!value) return "nothing";
  const std::string json = json_of(value);
  const std::string_view start = first_code_points(json, 48);
  return compose("{}{}", start, start.size() < json.size() ? "..." : "");
}

class Rivals {
 public:
  explicit Rivals(std::span<const Mod> earlier) : earlier_(earlier) {}

  const Mod* author_of(Place place) const {
    const auto index = static_cast<std::size_t>(place.mod());
    return index < earlier_.size() && !earlier_[index].is_foundation ? &earlier_[index] : nullptr;
  }

  // Where an earlier mod wrote the value, or any part of it.
  std::optional<Place> place_in(const Value& value) const {
    if (author_of(value.place())) return value.place();
    for (const Value& field : value.fields()) {
      if (const auto place = place_in(field)) return place;
    }
    for (const Entry& entry : value.entries()) {
      if (const auto place = place_in(entry.value)) return place;
    }
    return std::nullopt;
  }

 private:
  std::span<const Mod> earlier_;
};

}  // namespace

void warn_of_conflicts(const Mod& mod, std::span<const Mod> earlier, const Value& before,
                       Report& report) {
  if (earlier.empty()) return;
  const Rivals rivals(earlier);
  for (const Edit& edit : mod.edits) {
    if (edit.builds_on_old) continue;
    for (const Change& change : diff(value_at(before, edit.path), edit.value, edit.path)) {
      const auto rival = rivals.place_in(change.before);
      if (!rival) continue;
      const std::string path = to_text(change.path);
      report.add(
          codes::conflict, change.after.place().file ? change.after.place() : edit.value.place(),
          path,
          compose("{} becomes {} here, which overrules {} from {}", path, shown(change.after),
                  shown(change.before), in_quotes(rivals.author_of(*rival)->title.name)),
          {.related = *rival});
    }
  }
}

void warn_of_moved_baseline(const Mod& mod, const Value& old_baseline, const Value& baseline,
                            Report& report) {
  for (const Edit& edit : mod.edits) {
    for (const Change& change :
         diff(value_at(old_baseline, edit.path), value_at(baseline, edit.path), edit.path)) {
      const std::string path = to_text(change.path);
      report.add(codes::baseline_moved, edit.value.place(), path,
                 compose("the game's update changed {} from {} to {}; check that this mod still "
                         "does what you meant",
                         path, shown(change.before), shown(change.after)));
    }
  }
}

}  // namespace rulepack::compiler
