#include "compiler/validate/vanished_entries.h"

#include "compiler/language/directives.h"

namespace rulepack::compiler {
namespace {

// From 0 to 1: the share of the values that are equal, among those that either entry sets.
double likeness_of_values(const Value& old, const Value& now) {
  if (now.kind() != Kind::table) return old == now ? 1 : 0;
  int set = 0;
  int equal = 0;
  for (const Field& field : now.type().fields) {
    const Value& before = old.fields()[field.index];
    const Value& after = now.fields()[field.index];
    if (field.position || (before == field.default_value && after == field.default_value)) continue;
    ++set;
    if (before == after) ++equal;
  }
  return set == 0 ? 0 : static_cast<double>(equal) / set;
}

// An entry is suggested if it has half of the old one's values, or an id like "longsword" for
// "sword".
class HeirFinder {
 public:
  const Entry* heir_of(const Entry& gone, std::span<const Entry> added) {
    constexpr double enough = 0.5;
    const Entry* best = nullptr;
    double highest = 0;
    const std::string old_id = folded(gone.id);
    for (const Entry& entry : added) {
      if (comparisons_left_-- <= 0) return nullptr;
      const std::string id = folded(entry.id);
      const bool has_like_id = (std::min(id.size(), old_id.size()) > 2 &&
                                (contains(id, old_id) || contains(old_id, id))) ||
                               typos_between(gone.id, entry.id).has_value();
      const double likeness =
          likeness_of_values(gone.value, entry.value) + (has_like_id ? enough : 0);
      if (likeness >= enough && likeness > highest)
        std::tie(best, highest) = std::pair(&entry, likeness);
    }
    return best;
  }

 private:
  long comparisons_left_ = 1'000'000;  // Many lost ids against many new ones take quadratic time.
};

}  // namespace

void warn_of_vanished_entries(const Ruleset& shipped, const Ruleset& now, std::string_view file,
                              Report& report) {
  const auto warn = [&](const std::string& collection, std::string_view id, const Entry* heir) {
    const Path path{collection, id};
    const std::string advice =
        heir ? formatted("if it is now {}, give that entry", in_quotes(heir->id))
             : "if it has a new id, give that entry";
    Diagnostic diagnostic =
        diagnose(codes::vanished_entry, heir ? start_of(heir->value.place()) : Place(), path,
                 formatted("{} is gone, so old saves and mods will not find it; {} {}: [{}]",
                           to_text(path), advice, directives::was.name, shortened(id, 60)),
                 {std::string(heir ? heir->id : "")});
    if (diagnostic.location.file.empty()) diagnostic.location.file = file;
    report.add(std::move(diagnostic));
  };
  const Renames& renames = now.lineage.renames;
  HeirFinder finder;
  for (const Field& field : now.rules.type().fields) {
    std::vector<Entry> gone;
    std::vector<Entry> added;
    for_each_unshared(shipped.rules.fields()[field.index].entries(),
                      now.rules.fields()[field.index].entries(),
                      [&](std::string_view id, const Value& before, const Value& after) {
                        if (!after && !renames.find(field.name, id)) gone.push_back({id, before});
                        if (!before) added.push_back({id, after});
                      });
    for (const Entry& entry : gone) warn(field.name, entry.id, finder.heir_of(entry, added));
  }
  for (const Rename& old : shipped.lineage.renames.all()) {
    const Rename* again = renames.find(old.collection, old.to);
    const Entries entries = now.rules.find(old.collection).entries();
    const Entry* heir = entries.find(again ? again->to : old.to);
    if (!heir || heir->id == old.from) continue;
    const Rename* kept = renames.find(old.collection, old.from);
    if (!kept && !entries.find(old.from)) {
      warn(old.collection, old.from, heir);
    } else if (!kept || kept->to != heir->id) {
      report.add(codes::vanished_entry, file,
                 formatted("{} no longer leads to {}, so old saves and mods would get another "
                           "entry; choose another id for that one",
                           to_text({old.collection, old.from}), in_quotes(heir->id)));
    }
  }
}

}  // namespace rulepack::compiler
