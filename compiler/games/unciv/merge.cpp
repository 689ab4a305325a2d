#include "compiler/games/unciv/merge.h"

#include "compiler/games/unciv/binder.h"
#include "compiler/games/unciv/filters.h"
#include "compiler/games/unciv/unciv.h"
#include "compiler/games/unciv/uniques.h"
#include "compiler/merge/apply.h"
#include "compiler/merge/positions.h"

namespace rulepack::compiler::unciv {
namespace {

// A collection while one mod is being merged. The mod may remove an entry and then add it again.
class Section {
 public:
  Section(const Field& field, const Value& before, Arena& arena)
      : field_(field), before_(before), arena_(arena), positions_(*field.type, before) {}

  const Value& operator[](std::string_view id) const {
    const auto changed = changes_.find(id);
    return changed == changes_.end() ? before_[id] : changed->second;
  }

  void put(const Entry& entry) {
    changes_[entry.id] = positions_.assign(entry.value, (*this)[entry.id], arena_);
  }

  void remove(std::string_view id, Provenance by) {
    if ((*this)[id]) changes_[id] = Value().by(by);
  }

  Value value() const {
    std::vector<Edit> edits;
    for (const auto& [id, value] : changes_) edits.push_back({{id}, value});
    return apply_edits(before_ ? before_ : arena_.blank(*field_.type), edits, arena_);
  }

  void append_edits(std::vector<Edit>& edits) {
    for (auto& [id, value] : changes_) {
      const EditKind kind = value ? EditKind::set : EditKind::erase;
      edits.push_back({{field_.name, id}, value, kind});
    }
  }

 private:
  const Field& field_;
  const Value& before_;
  Arena& arena_;
  Positions positions_;
  std::map<std::string_view, Value> changes_;
};

// The two maps merge by key. Other fields come from the later file, even if that file omits them.
Value merged_tile_set(const Value& earlier, Value later, Arena& arena) {
  for (const std::string_view map : {"ruleVariants", "tileScales"}) {
    if (!earlier[map]) continue;
    std::vector<Edit> edits;
    for (const Entry& entry : later[map].entries()) edits.push_back({{entry.id}, entry.value});
    later = arena.with(later, map, apply_edits(earlier[map], edits, arena));
  }
  return later;
}

class Merger {
 public:
  Merger(const Value& before, const Folder& folder, Arena& arena, Report& report)
      : before_(before), folder_(folder), arena_(arena), report_(report) {
    for (const Field& field : before.type().fields) {
      if (field.type->kind == Kind::collection)
        sections_.try_emplace(field.name, field, before.fields()[field.index], arena);
    }
  }

  std::vector<Edit> merge() {
    // In the game's order: a unit's filter sees the merged techs and types.
    for (const std::string_view name : {"buildings", "nations", "techs"}) remove(name);
    remove_branches();
    for (auto& [name, section] : sections_) {
      if (name == "units") continue;
      for (const Entry& entry : folder_.section(name)) add(name, section, entry);
    }
    for (const std::string_view name : {"units", "beliefs", "policies"}) remove(name);
    for (const Entry& entry : folder_.section("units")) section("units").put(entry);

    refuse_branches_as_policies();
    merge_religions();
    merge_options();
    for (const std::string_view list : {"uniques", "unitUniques", "civilopediaText"})
      append("globalUniques", list, folder_.global_uniques);
    for (auto& [name, section] : sections_) section.append_edits(edits_);
    return std::move(edits_);
  }

 private:
  Section& section(std::string_view name) { return sections_.find(name)->second; }

  std::span<const Value> removals(std::string_view name) const {
    const auto found = folder_.removals.find(formatted("{}ToRemove", name));
    return found == folder_.removals.end() ? std::span<const Value>() : found->second.items();
  }

  void add(std::string_view name, Section& to, const Entry& entry) {
    const Value& old = to[entry.id];
    if (name == "tileSets") return to.put({entry.id, merged_tile_set(old, entry.value, arena_)});
    // The branches that this mod redefines are already removed, so `old` is in another branch.
    if (name == "policies" && old) {
      report_.add(game_refuses, entry.value.place(), {"policies", entry.id},
                  formatted("the branch {} has a policy of this name already",
                            in_quotes(old["branch"].text())),
                  {.related = {old.place(), "the other policy is here"}});
    }
    to.put(entry);
  }

  void remove(std::string_view name) {
    if (removals(name).empty()) return;
    const Value original = section(name).value();
    const FilterIndex index(name, original, section("techs").value(), section("unitTypes").value());
    for (const Value& filter : removals(name)) {
      const std::vector<const Entry*> matches = index.matching(filter.text());
      for (const Entry* entry : matches) section(name).remove(entry->id, filter.provenance());
      if (!matches.empty()) continue;
      // Mods often remove entries that only some base rulesets have, so warn only of a likely typo.
      const std::string nearest =
          report_.speller().nearest(filter.text(), original.entries(), &Entry::id);
      if (nearest.empty()) continue;
      report_.add(codes::no_effect, filter.place(), {"modOptions", formatted("{}ToRemove", name)},
                  formatted("{} removes nothing from {}{}", in_quotes(filter.text()), name,
                            did_you_mean(nearest)),
                  {nearest});
    }
  }

  // A branch that is removed or redefined takes its policies with it.
  void remove_branches() {
    remove("policyBranches");
    Section& branches = section("policyBranches");
    for (const auto& [id, branch] : folder_.section("policyBranches")) {
      if (before_["policyBranches"][id]) branches.remove(id, branch.provenance());
    }
    for (const auto& [id, policy] : before_["policies"].entries()) {
      const std::string_view branch = policy["branch"].text();
      if (before_["policyBranches"][branch] && !branches[branch])
        section("policies").remove(id, branches[branch].provenance());
    }
  }

  // The game also lists each branch among its policies, and breaks if a branch is removed from only
  // that list.
  void refuse_branches_as_policies() {
    if (removals("policies").empty()) return;
    const FilterIndex branches("policyBranches", section("policyBranches").value());
    for (const Value& filter : removals("policies")) {
      for (const Entry* branch : branches.matching(filter.text())) {
        report_.add_once(
            game_refuses, filter.place(), {"modOptions", "policiesToRemove"},
            formatted("{} matches the branch {}, which only policyBranchesToRemove can remove",
                      in_quotes(filter.text()), in_quotes(branch->id)));
      }
    }
  }

  void merge_religions() {
    const std::span<const Value> removed = removals("religions");
    if (!folder_.religions.items().empty())
      edits_.push_back({{"religions"}, folder_.religions, EditKind::add_items});
    if (removed.empty()) return;
    edits_.push_back(
        {{"religions"}, folder_.removals.at("religionsToRemove"), EditKind::remove_items});
    const auto is_removed = [&](const Value& religion) {
      return std::ranges::find(removed, religion) != removed.end();
    };
    const Value nations = section("nations").value();
    for (const Entry& nation : nations.entries()) {
      if (is_removed(nation.value["favoredReligion"]))
        section("nations").put({nation.id, arena_.with(nation.value, "favoredReligion", {})});
    }
  }

  // A mod cannot restore a default: the game cannot tell that from leaving the constant out.
  void merge_options() {
    append("modOptions", "uniques", folder_.options);
    const Value& constants = folder_.options["constants"];
    if (!constants) return;
    for (const Field& field : constants.type().fields) {
      const Value& value = constants.fields()[field.index];
      if (!value || !value.is_written()) continue;
      const Path path{"modOptions", "constants", field.name};
      if (value != (field.default_value ? field.default_value : arena_.blank(*field.type))) {
        edits_.push_back({path, value});
      } else if (value != value_at(before_, path)) {
        report_.add(codes::no_effect, value.place(), path,
                    formatted("{} stays as it was: the game ignores a constant set to its default",
                              to_text(path)));
      }
    }
  }

  void append(const std::string& table, std::string_view list, const Value& own) {
    if (own[list]) edits_.push_back({{table, std::string(list)}, own[list], EditKind::add_items});
  }

  const Value& before_;
  const Folder& folder_;
  Arena& arena_;
  Report& report_;
  std::map<std::string, Section, std::less<>> sections_;
  std::vector<Edit> edits_;
};

bool has_section(const Folder& folder, std::string_view section) {
  if (section == "ruins") return folder.sections.contains(section);
  if (section == "globalUniques") return static_cast<bool>(folder.global_uniques);
  return !folder.section(section).empty();
}

bool is_always_unbuildable(const Value& building) {
  return std::ranges::any_of(uniques_of(building, "Unbuildable"), [](const Value* unique) {
    return Unique(unique->text()).modifiers.empty();
  });
}

}  // namespace

bool may_fall_back(std::string_view section) {
  return is_one_of(section, {"ruins", "globalUniques", "unitTypes", "victoryTypes", "speeds",
                             "difficulties", "cityStateTypes"});
}

std::vector<Edit> extension_edits(const Value& before, const Folder& folder, Arena& arena,
                                  Report& report) {
  return Merger(before, folder, arena, report).merge();
}

std::vector<std::string> removals_beyond(const Value& before, const Folder& folder) {
  std::vector<std::string> sentences;
  for (const auto& [key, list] : folder.removals) {
    const Value& section = before[key.substr(0, key.rfind("ToRemove"))];
    std::vector<std::string> others;
    for (const Value& item : list.items()) {
      if (!section.find(item.text()) && std::ranges::count(section.items(), item) == 0)
        others.push_back(in_quotes(item.text()));
    }
    if (!others.empty())
      sentences.push_back(formatted(
          "{} has {}; the converted mod removes only the entries of this baseline that match", key,
          some_of(others)));
  }
  return sentences;
}

Value start_of_base(const Value& baseline, const std::function<bool(const Field&)>& has_own,
                    Arena& arena) {
  return arena.table_of(baseline.type(), [&](const Field& field) {
    const Value& old = baseline.fields()[field.index];
    if (old && (field.name == "tileSets" || (may_fall_back(field.name) && !has_own(field))))
      return old;
    return field.type->kind == Kind::table
               ? arena.table(*field.type, game_defaults(*field.type, arena))
               : Value();
  });
}

Value start_of_base(const Value& baseline, const Folder& folder, Arena& arena) {
  const Value start = start_of_base(
      baseline, [&](const Field& field) { return has_section(folder, field.name); }, arena);
  return arena.with(start, "modOptions", arena.with(folder.options, "uniques", {}));
}

Value with_building_costs(const Value& rules, Arena& arena) {
  std::vector<Edit> edits;
  for (const auto& [id, building] : rules["buildings"].entries()) {
    if (building["cost"].number() != -1 || is_always_unbuildable(building)) continue;
    const Value* latest = nullptr;
    for (const auto& [text, name] : required_techs(building)) {
      const Value& tech = rules["techs"][name];
      if (tech && (!latest || tech["columnNumber"].number() > (*latest)["columnNumber"].number()))
        latest = &tech;
    }
    const bool is_wonder = building["isWonder"].is_true() || building["isNationalWonder"].is_true();
    if (latest)
      edits.push_back({{"buildings", id, "cost"},
                       (*latest)[is_wonder ? "wonderCost" : "buildingCost"].by(
                           {building.place(), building.origin()})});
  }
  return apply_edits(rules, edits, arena);
}

}  // namespace rulepack::compiler::unciv
