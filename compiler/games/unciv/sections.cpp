#include "compiler/games/unciv/sections.h"

#include <unordered_set>

#include "compiler/bind/binding.h"
#include "compiler/games/unciv/unciv.h"

namespace rulepack::compiler::unciv {
namespace {

constexpr std::array<std::string_view, 1> entry_keys{"name"};
constexpr std::array<std::string_view, 2> branch_keys{"name", "policies"};
constexpr std::array<std::string_view, 1> column_keys{"techs"};
constexpr std::array<std::string_view, 15> option_keys{
    "isBaseRuleset",    "techsToRemove",   "buildingsToRemove",
    "unitsToRemove",    "nationsToRemove", "policyBranchesToRemove",
    "policiesToRemove", "beliefsToRemove", "religionsToRemove",
    "modUrl",           "author",          "lastUpdated",
    "defaultBranch",    "modSize",         "topics"};

// The game holds these lists as sets.
bool is_set(const Type& table, const Field& field) {
  return (table.name == "Tech" && field.name == "prerequisites") ||
         (table.name == "Unit" && field.name == "promotions");
}

Value without_repeats(const Value& list, Arena& arena) {
  if (list.items().size() < 2) return list;
  std::unordered_set<std::string_view> seen;
  std::vector<Value> items;
  std::ranges::copy_if(list.items(), std::back_inserter(items),
                       [&](const Value& item) { return seen.insert(item.text()).second; });
  return arena.list(list.type(), items, list.provenance());
}

// An entry while its fields are still being filled in.
struct PendingEntry {
  const Type& type;
  const Node& name;
  std::vector<Value> values;

  Value& operator[](std::string_view field) { return values[type.known_field(field).index]; }
  const Type& type_of(std::string_view field) const { return *type.known_field(field).type; }
};

class SectionReader {
 public:
  SectionReader(const Field& field, Binder& binder, Folder& folder)
      : type_(*field.type->row),
        binder_(binder),
        entries_(folder.sections[field.name]),
        trail_(top_ / field.name) {}

  const Trail& trail() const { return trail_; }

  std::optional<PendingEntry> bind_entry(const Node& node, const Shape& shape) {
    const Trail unnamed = trail_[entries_.size()];
    if (!binder_.is_object(node, unnamed)) return std::nullopt;
    const Member* name = node.member("name");
    if (!name || name->value.is_null() || name->value.text().empty() ||
        name->value.text().find('\0') != npos) {
      binder_.report().add(game_refuses, name ? name->value.place() : start_of(node.place()),
                           unnamed.path(),
                           formatted("each entry of {} needs a name", trail_.name()));
      return std::nullopt;
    }
    return PendingEntry{type_, name->value,
                        binder_.bind_fields(type_, node, trail_ / name->value.text(), shape)};
  }

  // Returns whether the name is new. An entry with a repeated name replaces the first, in place.
  bool add(PendingEntry entry, const Code& if_repeated = overwritten) {
    for (const Field& field : type_.fields) {
      if (is_set(type_, field))
        entry.values[field.index] = without_repeats(entry.values[field.index], binder_.arena());
    }
    const std::string_view name = entry.name.text();
    Value value = binder_.arena().table(type_, entry.values, binder_.written_at(entry.name));
    const auto [slot, is_new] = slots_.emplace(name, entries_.size());
    if (is_new) {
      entries_.push_back({binder_.arena().keep_text(name), value});
      return true;
    }
    const Value first = std::exchange(entries_[slot->second].value, value);
    binder_.report().add(if_repeated, entry.name.place(), (trail_ / name).path(),
                         formatted("{} is in {} twice, and the game keeps only the last",
                                   in_quotes(name), trail_.name()),
                         {.related = {first.place(), "it is first written here"}});
    return false;
  }

 private:
  const Type& type_;
  Binder& binder_;
  std::vector<Entry>& entries_;
  const Trail top_;
  const Trail trail_;
  std::unordered_map<std::string_view, std::size_t> slots_;
};

std::span<const Node> items_under(const Node& object, std::string_view key, const Trail& at,
                                  Binder& binder) {
  const Member* member = object.member(key);
  return member ? binder.items_of(member->value, at / key) : std::span<const Node>();
}

void read_entries(const Field& field, const Node& json, Binder& binder, Folder& folder) {
  SectionReader section(field, binder, folder);
  const bool is_eras = field.name == "eras";
  Shape shape{entry_keys};
  if (is_eras) shape.is_written = [](const Field& each) { return each.name != "eraNumber"; };
  double index = 0;
  for (const Node& node : binder.items_of(json, section.trail())) {
    auto entry = section.bind_entry(node, shape);
    if (!entry) continue;
    if (is_eras) (*entry)["eraNumber"] = Value::of_number(entry->type_of("eraNumber"), index);
    if (section.add(std::move(*entry))) ++index;
  }
}

void read_techs(const Field& field, const Node& json, Binder& binder, Folder& folder) {
  SectionReader section(field, binder, folder);
  const Type& type = *field.type->row;
  const Shape tech_shape{entry_keys, std::not_fn(is_of_column)};
  std::size_t index = 0;
  for (const Node& node : binder.items_of(json, section.trail())) {
    const Trail at = section.trail()[index++];
    if (!binder.is_object(node, at)) continue;
    const std::vector<Value> column =
        binder.bind_fields(type, node, at, {column_keys, is_of_column});
    for (const Node& inner : items_under(node, "techs", at, binder)) {
      auto tech = section.bind_entry(inner, tech_shape);
      if (!tech) continue;
      for (const Field& each : type.fields) {
        if (is_of_column(each)) tech->values[each.index] = column[each.index];
      }
      if ((*tech)["cost"].number() == 0) (*tech)["cost"] = (*tech)["techCost"];
      section.add(std::move(*tech));
    }
  }
}

void read_policies(const Type& root, const Node& json, Binder& binder, Folder& folder) {
  SectionReader branches(root.known_field("policyBranches"), binder, folder);
  SectionReader policies(root.known_field("policies"), binder, folder);
  const Shape policy_shape{entry_keys, [](const Field& field) { return field.name != "branch"; }};
  for (const Node& node : binder.items_of(json, branches.trail())) {
    auto branch = branches.bind_entry(node, {branch_keys});
    if (!branch) continue;
    const Node& name = branch->name;
    const Trail at = branches.trail() / name.text();
    const std::span<const Node> members = items_under(node, "policies", at, binder);
    if (members.empty())
      binder.report().add(game_refuses, name.place(), at.path(),
                          formatted("{} has no policies", at.name()));
    const bool is_new = branches.add(std::move(*branch));

    for (const Node& member : members) {
      auto policy = policies.bind_entry(member, policy_shape);
      if (!policy) continue;
      const Value own_branch =
          binder.arena().text(policy->type_of("branch"), name.text(), binder.written_at(name));
      (*policy)["branch"] = own_branch;
      const Member* written = member.member("requires");
      if (!written || written->value.is_null())
        (*policy)["requires"] = binder.arena().list(policy->type_of("requires"), {&own_branch, 1});
      const std::string finisher = formatted("{} Complete", name.text());
      if (&member == &members.back() && policy->name.text() != finisher) {
        binder.report().add(
            game_refuses, policy->name.place(), (policies.trail() / policy->name.text()).path(),
            formatted("the last policy of a branch is its finisher, and must be named {}",
                      in_quotes(finisher)),
            respelling(policy->name, finisher));
      }
      policies.add(std::move(*policy), is_new ? game_refuses : overwritten);
    }
  }
}

void read_options(const Type& root, const Field& field, const Node& json, Binder& binder,
                  Folder& folder) {
  const Trail top;
  const Trail at = top / field.name;
  folder.options =
      binder.arena().table(*field.type, binder.bind_fields(*field.type, json, at, {option_keys}),
                           binder.written_at(json));
  if (const Member* flag = json.member("isBaseRuleset")) {
    folder.is_base = binder.bind_flag(flag->value, at / "isBaseRuleset");
    folder.base_flag = flag->value.place();
  }
  for (const std::string_view key : option_keys) {
    const Member* list = json.member(key);
    if (!list || !key.ends_with("ToRemove")) continue;
    if (list->value.is_null()) binder.refuse_null(list->value, at / key);
    folder.removals[std::string(key)] =
        binder.bind(*root.known_field("religions").type, list->value, at / key);
  }
}

}  // namespace

bool is_of_column(const Field& field) {
  return is_one_of(field.name, {"columnNumber", "era", "techCost", "buildingCost", "wonderCost"});
}

void read_rule_file(const Type& root, const Field& field, const Node& json, Binder& binder,
                    Folder& folder) {
  const Trail top;
  if (field.name == "religions") {
    folder.religions = binder.bind(*field.type, json, top / field.name);
  } else if (field.name == "techs") {
    read_techs(field, json, binder, folder);
  } else if (field.name == "policies") {
    read_policies(root, json, binder, folder);
  } else if (field.type->kind == Kind::collection) {
    read_entries(field, json, binder, folder);
  } else if (!binder.is_object(json, top / field.name)) {
    return;
  } else if (field.name == "modOptions") {
    read_options(root, field, json, binder, folder);
  } else {
    folder.global_uniques = binder.arena().table(
        *field.type, binder.bind_fields(*field.type, json, top / field.name, {entry_keys}),
        binder.written_at(json));
  }
}

Value read_tile_set(const Type& root, std::string_view name, const Node& json, Binder& binder) {
  const Trail top;
  const Trail tile_sets = top / "tileSets";
  return binder.bind(*root.known_field("tileSets").type->row, json, tile_sets / name);
}

}  // namespace rulepack::compiler::unciv
