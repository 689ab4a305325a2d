#include "compiler/merge/order.h"

#include <unordered_map>

#include "compiler/language/directives.h"
#include "compiler/model/version.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

class LoadOrder {
 public:
  LoadOrder(std::span<Mod> mods, const Ruleset& baseline, Report& report)
      : mods_(mods), report_(report), waits_(mods.size()), is_lacking_(mods.size()) {
    in_baseline_.emplace(baseline.schema->game,
                         Provider{"the game", baseline.lineage.game_version});
    for (const Title& mod : baseline.lineage.baseline_mods)
      in_baseline_.emplace(mod.id, Provider{in_quotes(mod.name) + " in the baseline", mod.version});
    for (std::size_t index = 0; index < mods.size(); ++index) enter(index);
    for (std::size_t index = 0; index < mods.size(); ++index) relate(index);
  }

  std::vector<OrderedMod> sort() {
    std::vector<std::size_t> waiting_for(mods_.size());
    std::vector<std::vector<std::size_t>> followers(mods_.size());
    std::set<std::size_t> ready;
    for (std::size_t index = 0; index < mods_.size(); ++index) {
      for (const Wait& wait : waits_[index]) followers[wait.mod].push_back(index);
      if ((waiting_for[index] = waits_[index].size()) == 0) ready.insert(index);
    }
    std::vector<OrderedMod> order;
    origins_.assign(mods_.size(), from_baseline);
    while (order.size() < mods_.size()) {
      const std::size_t next = ready.empty() ? break_cycle() : ready.extract(ready.begin()).value();
      for (const Wait& wait : waits_[next]) {
        if (!is_placed(wait.mod)) continue;
        mods_[next].follows.push_back(origins_[wait.mod]);
        if (wait.needed_by) mods_[next].needs.emplace(origins_[wait.mod], *wait.needed_by);
      }
      origins_[next] = static_cast<Origin>(order.size());
      order.push_back({next, is_lacking_[next]});
      for (const std::size_t follower : followers[next]) {
        if (--waiting_for[follower] == 0 && !is_placed(follower)) ready.insert(follower);
      }
    }
    return order;
  }

 private:
  struct Wait {
    std::size_t mod;
    Place place;
    std::optional<std::string> needed_by = {};  // As in Mod::needs. Nothing for a mere order.
  };

  // The game, or a mod inside its baseline.
  struct Provider {
    std::string label;
    std::string_view version;
  };

  bool is_placed(std::size_t index) const { return origins_[index] != from_baseline; }

  std::string name_of(std::size_t index) const {
    const Mod& mod = mods_[index];
    const std::string& id = mod.relations.self.id;
    return in_quotes(mod.title.name) +
           (id == mod.title.name || id.empty() ? "" : formatted(" ({})", id));
  }

  // The mods that the one at `index` means by that id. patches/winter.yaml has the id winter only
  // by chance, so when it names winter it means another mod.
  std::vector<std::size_t> meant_by(std::size_t index, const ModName& name) const {
    const auto found = by_id_.find(name.id);
    std::vector<std::size_t> mods =
        found == by_id_.end() ? std::vector<std::size_t>() : found->second;
    if (mods_[index].title.id.empty()) std::erase(mods, index);
    return mods;
  }

  // A mod that is merely absent is no fault here, but one in another letter case is probably meant.
  void doubt_case(const ModName& name, const Directive& directive) {
    const auto found = by_folded_id_.find(folded(name.id));
    if (found == by_folded_id_.end() || by_id_.contains(name.id)) return;
    const std::string meant(found->second);
    report_.add_for_key(
        codes::no_effect, name.place, directive.name,
        formatted("no mod has the id {}, since letter case counts{}", in_quotes(name.id),
                  did_you_mean(meant)),
        name.versions.empty() ? respelling(name.place, name.id, meant) : Hints{meant});
  }

  // An id defaults to the file's name, which mods often share. Only an explicit $id must be unique.
  void enter(std::size_t index) {
    const ModName& self = mods_[index].relations.self;
    by_id_[self.id].push_back(index);
    by_folded_id_.emplace(folded(self.id), self.id);
    if (const std::string& alias = mods_[index].relations.alias; !alias.empty() && alias != self.id)
      by_id_[alias].push_back(index);
    if (mods_[index].title.id.empty()) return;
    const auto [first, is_new] = written_ids_.emplace(self.id, index);
    if (is_new) return;
    report_.add_for_key(
        codes::same_name, self.place, directives::id.name,
        formatted("{} and {} both have the {} {}; keep one of them",
                  in_quotes(mods_[first->second].title.name), in_quotes(mods_[index].title.name),
                  directives::id.name, self.id),
        {.related = {mods_[first->second].relations.self.place, "the other mod has it here"}});
  }

  void wait_for(std::size_t index, std::span<const ModName> names,
                const std::optional<std::string>& needed_by) {
    for (const ModName& name : names) {
      for (const std::size_t other : meant_by(index, name))
        waits_[index].push_back({other, name.place, needed_by});
    }
  }

  // The $if of a part names no mod that is there, which is usual. This warns of the likely slips.
  void doubt_absence(const ModName& name) {
    const std::string nearest = nearest_id(name.id);
    const std::string cause = contains(name.id, ",") ? "; write several ids as a list, in [ ]"
                              : name.id.starts_with('!')
                                  ? "; a part cannot depend on the absence of a mod"
                                  : did_you_mean(nearest);
    if (cause.empty()) return;
    report_.add_for_key(
        codes::no_effect, name.place, directives::only_if.name,
        formatted("no mod has the id {}, so this part is skipped{}", in_quotes(name.id), cause),
        {nearest});
  }

  // A part applies if its own condition is met, and a part that applies includes it.
  void settle_conditions(std::size_t index) {
    Mod& mod = mods_[index];
    std::map<std::string, std::string> unmet;
    for (const auto& [part, names] : mod.relations.conditions) {
      for (const ModName& name : names) {
        if (is_present(index, name)) continue;
        if (candidates_for(index, name).empty()) doubt_absence(name);
        unmet.emplace(part, describe_lack(index, name));
      }
    }
    for (const SharedFile& file : std::span(mod.files).subspan(1))
      mod.skipped_parts[normal_path(file->name())];
    for (std::vector next{normal_path(mod.files.front()->name())}; !next.empty();) {
      const std::vector<std::string>& included = mod.relations.inclusions[next.back()];
      next.pop_back();
      for (const std::string& part : included) {
        if (unmet.contains(part)) {
          mod.skipped_parts[part] = unmet[part];
        } else if (mod.skipped_parts.erase(part) > 0) {
          next.push_back(part);
        }
      }
    }
    for (const auto& [part, names] : mod.relations.conditions) {
      if (!mod.skipped_parts.contains(part)) wait_for(index, names, part);
    }
  }

  void relate(std::size_t index) {
    const Relations& relations = mods_[index].relations;
    wait_for(index, relations.required, "");
    wait_for(index, relations.after, std::nullopt);
    if (!relations.conditions.empty()) settle_conditions(index);
    for (const ModName& name : relations.before) {
      doubt_case(name, directives::before);
      if (meant_by(index, name).empty() && is_present(index, name))
        report_.add_for_key(
            codes::no_effect, name.place, directives::before.name,
            formatted("no mod can load before {}", candidates_for(index, name).front().label));
      for (const std::size_t other : meant_by(index, name))
        waits_[other].push_back({index, name.place});
    }
    for (const ModName& name : relations.required) check_requirement(index, name);
    for (const ModName& name : relations.after) doubt_case(name, directives::after);
    for (const ModName& name : relations.conflicts) {
      doubt_case(name, directives::conflicts);
      // An error would refuse stacks that release 2 accepts.
      if (meant_by(index, name).empty() && is_present(index, name))
        report_.add_for_key(codes::doubtful_stack, name.place, directives::conflicts.name,
                            formatted("{} says that it cannot be used with {}", name_of(index),
                                      candidates_for(index, name).front().label));
      for (const std::size_t other : meant_by(index, name)) {
        if (other == index || !is_of_range(mods_[other].title.version, name) ||
            !rivals_.insert(std::minmax(index, other)).second)
          continue;
        report_.add_for_key(codes::incompatible_mods, name.place, directives::conflicts.name,
                            formatted("{} cannot be used with {}; leave one of them out",
                                      name_of(index), name_of(other)));
      }
    }
  }

  static bool is_of_range(std::string_view version, const ModName& name) {
    return is_in_range(version, name.versions).value_or(true);
  }

  // All that answers to the name, whatever its version. A mod of the stack hides the baseline's.
  std::vector<Provider> candidates_for(std::size_t index, const ModName& name) const {
    std::vector<Provider> found;
    for (const std::size_t other : meant_by(index, name))
      found.push_back({name_of(other), mods_[other].title.version});
    if (!found.empty()) return found;
    for (auto [at, end] = in_baseline_.equal_range(name.id); at != end; ++at)
      found.push_back(at->second);
    return found;
  }

  bool is_present(std::size_t index, const ModName& name) const {
    return std::ranges::any_of(candidates_for(index, name), [&](const Provider& each) {
      return is_of_range(each.version, name);
    });
  }

  std::string nearest_id(const std::string& id) {
    Speller& speller = report_.speller();
    std::string nearest = speller.nearest(
        id, mods_, [](const Mod& mod) -> const std::string& { return mod.relations.self.id; });
    if (nearest.empty())
      nearest = speller.nearest(id, in_baseline_, &ProvidersById::value_type::first);
    return nearest == id ? "" : nearest;
  }

  // As in: lib >=2, but "Library" has the version 1.0.
  std::string describe_lack(std::size_t index, const ModName& name) const {
    const std::string wanted = name.id + (name.versions.empty() ? "" : " ") + name.versions;
    const std::vector<Provider> found = candidates_for(index, name);
    if (found.empty()) return wanted + ", which is not among the mods";
    const auto& [label, version] = found.front();
    return formatted("{}, but {} has {}", wanted, label,
                     version.empty() ? formatted("no {}", directives::version.name)
                                     : formatted("the version {}", version));
  }

  void check_requirement(std::size_t index, const ModName& name) {
    if (is_present(index, name)) return;
    is_lacking_[index] = true;
    const std::string nearest = candidates_for(index, name).empty() ? nearest_id(name.id) : "";
    report_.add_for_key(codes::unmet_requirement, name.place, directives::required.name,
                        formatted("{} requires {}{}", name_of(index), describe_lack(index, name),
                                  did_you_mean(nearest)),
                        name.versions.empty() || !contains(name.place.text(), name.versions)
                            ? respelling(name.place, name.id, nearest)
                            : Hints{nearest});
  }

  // Every remaining mod waits for another, so the waits contain a cycle. Reports the cycle, and
  // returns one of its mods to place next.
  std::size_t break_cycle() {
    const auto wait_of = [&](std::size_t index) -> const Wait& {
      return *std::ranges::find_if(waits_[index],
                                   [&](const Wait& wait) { return !is_placed(wait.mod); });
    };
    auto start =
        static_cast<std::size_t>(std::ranges::find(origins_, from_baseline) - origins_.begin());
    for (std::set<std::size_t> seen; seen.insert(start).second;) start = wait_of(start).mod;
    std::string circle = name_of(start);
    std::size_t at = start;
    do {
      is_lacking_[at] = true;
      const bool is_first = at == start;
      at = wait_of(at).mod;
      if (circle.size() < 1000)
        circle += formatted("{} waits for {}", is_first ? "" : ", which", name_of(at));
    } while (at != start);
    report_.add(codes::bad_order, wait_of(start).place, {},
                formatted("no order will do: {}", circle));
    return start;
  }

  using ProvidersById = std::multimap<std::string_view, Provider>;

  std::span<Mod> mods_;
  ProvidersById in_baseline_;
  Report& report_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_id_;
  std::unordered_map<std::string, std::string_view> by_folded_id_;
  std::unordered_map<std::string_view, std::size_t> written_ids_;
  std::set<std::pair<std::size_t, std::size_t>> rivals_;
  std::vector<std::vector<Wait>> waits_;
  std::vector<bool> is_lacking_;
  std::vector<Origin> origins_;
};

}  // namespace

std::vector<OrderedMod> load_order(std::span<Mod> mods, const Ruleset& baseline, Report& report) {
  return LoadOrder(mods, baseline, report).sort();
}

}  // namespace rulepack::compiler
