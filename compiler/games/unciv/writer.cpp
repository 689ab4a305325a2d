#include "compiler/games/unciv/writer.h"

#include "compiler/export/json.h"
#include "compiler/games/unciv/filters.h"
#include "compiler/games/unciv/merge.h"
#include "compiler/games/unciv/sections.h"
#include "compiler/model/diff.h"

namespace rulepack::compiler::unciv {
namespace {

using Listed = std::vector<const Entry*>;
using FieldTest = std::function<bool(const Field&)>;

Json without_defaults(const Value& value);

// Adds the fields that `is_wanted` and that differ from the game's defaults.
Json with_fields(Json object, const Value& table, const FieldTest& is_wanted = {}) {
  Arena scratch;
  const std::vector<Value> defaults = game_defaults(table.type(), scratch);
  for (const Field& field : table.type().fields) {
    const Value& value = table.fields()[field.index];
    if (value && value != defaults[field.index] && !field.position &&
        (!is_wanted || is_wanted(field)))
      object[field.name] = without_defaults(value);
  }
  // Move these long lists to the end, so that the numbers come first.
  for (const char* key : {"uniques", "civilopediaText"}) {
    if (!object.contains(key)) continue;
    Json list = std::move(object[key]);
    object.erase(key);
    object[key] = std::move(list);
  }
  return object;
}

Json without_defaults(const Value& value) {
  if (value.kind() == Kind::table) return with_fields(Json::object(), value);
  if (value.kind() != Kind::list) return to_json(value);
  Json list = Json::array();
  for (const Value& item : value.items()) list.push_back(without_defaults(item));
  return list;
}

Json entry_json(const Entry& entry, const FieldTest& is_wanted = {}) {
  return with_fields({{"name", entry.id}}, entry.value, is_wanted);
}

template <typename Test>
Listed in_order(const Value& section, Test is_wanted) {
  Listed entries;
  for (const Entry& entry : section.entries()) {
    if (is_wanted(entry)) entries.push_back(&entry);
  }
  const auto position_of = [](const Entry* entry) { return entry->value["position"].number(); };
  std::ranges::stable_sort(entries, {}, position_of);
  return entries;
}

// The items that `after` adds at the end of `before`, for a list that the game appends to.
Json added_items(const Value& before, const Value& after) {
  Json list = Json::array();
  const std::span<const Value> items = after.items();
  for (const Value& item : items.subspan(std::min(before.items().size(), items.size())))
    list.push_back(without_defaults(item));
  return list;
}

void add_unless_empty(Json& object, const std::string& key, Json value) {
  if (!value.empty()) object[key] = std::move(value);
}

class FolderWriter {
 public:
  FolderWriter(const Value& before, const Value& after, bool is_base)
      : baseline_(before), after_(after), is_base_(is_base) {}

  FilesInMemory write() {
    if (is_base_) options_["isBaseRuleset"] = true;
    for (const Field& field : after_.type().fields) {
      const bool falls_back = is_base_ && may_fall_back(field.name);
      if (file_stem(field).empty() || field.name == "modOptions" ||
          (falls_back && baseline_[field.name] == after_[field.name]))
        continue;
      const Json json = file_of(field);
      // An empty file stops the game from falling back to the baseline's section.
      if (!json.empty() || falls_back) add_file(file_stem(field), json);
    }
    for (const Entry& tile_set : after_["tileSets"].entries()) write_tile_set(tile_set);
    add_options();
    if (!options_.empty() || files_.empty()) add_file("ModOptions", options_);
    return std::move(files_);
  }

 private:
  const Value& before(std::string_view section) const {
    return is_base_ ? absent_value : baseline_[section];
  }

  void add_file(std::string_view stem, const Json& json) {
    files_[formatted("jsons/{}.json", stem)] = json_text(json);
  }

  Json file_of(const Field& field) {
    if (field.name == "religions") return religions();
    if (field.name == "policies") return policy_branches();
    if (field.name == "eras") return eras();
    if (field.name == "globalUniques") {
      Json json = Json::object();
      for (const Field& list : field.type->fields)
        add_unless_empty(json, list.name,
                         added_items(before(field.name)[list.name], after_[field.name][list.name]));
      return json;
    }
    if (is_one_of(field.name, {"techs", "buildings", "units", "nations", "beliefs"}))
      remove_from(field.name);
    if (field.name == "techs") return tech_columns();
    Json list = Json::array();
    for (const Entry* entry : changed(field.name)) list.push_back(entry_json(*entry));
    return list;
  }

  Listed changed(std::string_view section) const {
    return in_order(after_[section],
                    [&](const Entry& entry) { return entry.value != before(section)[entry.id]; });
  }

  // Writes the section's list such as unitsToRemove. An entry that has moved to the end is listed
  // too, and the mod then adds it again.
  void remove_from(const std::string& section,
                   const std::function<bool(const Entry&)>& may_go = {}) {
    const bool adds_last = !is_one_of(section, {"beliefs", "policies", "policyBranches"});
    const auto goes = [&](const Entry& old) {
      const Value& now = after_[section][old.id];
      return !now || (adds_last && now["position"] != old.value["position"]);
    };
    Json filters = Json::array();
    const FilterIndex index(
        section, is_one_of(section, {"buildings", "units"}) ? before(section) : absent_value,
        after_["techs"], after_["unitTypes"]);
    for (const Entry* old : in_order(before(section), goes)) {
      if (may_go && !may_go(*old)) continue;
      // A name is a filter too: "Scout" also removes the other units of the type Scout.
      std::string spared;
      for (const Entry* other : index.matching(old->id)) {
        if (!goes(*other)) spared += formatted(" {{non-[{}]}}", other->id);
      }
      filters.push_back(spared.empty() ? old->id : formatted("{{{}}}{}", old->id, spared));
    }
    add_unless_empty(options_, section + "ToRemove", std::move(filters));
  }

  Json tech_columns() const {
    Json columns = Json::array();
    Json last;
    for (const Entry* tech : changed("techs")) {
      const Json column = with_fields(Json::object(), tech->value, is_of_column);
      if (std::exchange(last, column) != column) columns.push_back(column);
      columns.back()["techs"].push_back(entry_json(*tech, [&](const Field& field) {
        return !is_of_column(field) &&
               (field.name != "cost" || tech->value["cost"] != tech->value["techCost"]);
      }));
    }
    return columns;
  }

  // An era's number is its index in the file, so every era before a changed one is written too.
  Json eras() const {
    const auto number_of = [](const Entry* era) { return era->value["eraNumber"].number(); };
    Listed listed = changed("eras");
    const double last = listed.empty() ? 0 : number_of(std::ranges::max(listed, {}, number_of));
    for (const Entry& era : after_["eras"].entries()) {
      if (number_of(&era) < last && std::ranges::count(listed, number_of(&era), number_of) == 0)
        listed.push_back(&era);
    }
    std::ranges::stable_sort(listed, {}, number_of);
    Json list = Json::array();
    for (const Entry* era : listed)
      list.push_back(
          entry_json(*era, [](const Field& field) { return field.name != "eraNumber"; }));
    return list;
  }

  // A branch can only be written whole.
  Json policy_branches() {
    std::set<std::string_view> written;
    for (const Entry* branch : changed("policyBranches")) written.insert(branch->id);
    for (const Entry* policy : changed("policies")) written.insert(policy->value["branch"].text());
    remove_from("policyBranches");
    remove_from("policies", [&](const Entry& policy) {
      const std::string_view branch = policy.value["branch"].text();
      return after_["policyBranches"][branch] && !written.contains(branch);
    });
    Json list = Json::array();
    for (const Entry* branch : in_order(after_["policyBranches"], [&](const Entry& each) {
           return written.contains(each.id);
         })) {
      list.push_back(entry_json(*branch));
      list.back()["policies"] = policies_of(branch->id);
    }
    return list;
  }

  Json policies_of(std::string_view branch) const {
    Listed members = in_order(after_["policies"], [&](const Entry& policy) {
      return policy.value["branch"].text() == branch;
    });
    const std::string finisher = formatted("{} Complete", branch);
    std::ranges::stable_sort(members, {},
                             [&](const Entry* policy) { return policy->id == finisher; });
    Json list = Json::array();
    for (const Entry* policy : members) {
      Json& json = list.emplace_back(
          entry_json(*policy, [](const Field& field) { return field.name != "branch"; }));
      if (!json.contains("requires")) json["requires"] = Json::array();
      if (json["requires"] == Json::array({branch})) json.erase("requires");
    }
    return list;
  }

  Json religions() {
    const ListChange change = diff_items(before("religions"), after_["religions"]);
    for (const Value& name : change.removed) options_["religionsToRemove"].push_back(name.text());
    Json list = Json::array();
    for (const Value& name : change.added) list.push_back(name.text());
    return list;
  }

  void write_tile_set(const Entry& tile_set) {
    const auto& [name, now] = tile_set;
    const Value& old = baseline_["tileSets"][name];
    if (now == old) return;
    if (name.starts_with('.') || name.find_first_of(R"(/\:*?"<>|)") != npos ||
        printable(name) != name) {
      throw Failure(
          codes::cannot_convert, "",
          formatted("a tileset's name is that of its file, which cannot be {}", in_quotes(name)));
    }
    Json json = with_fields(Json::object(), now, [](const Field& field) {
      return field.type->kind != Kind::collection;
    });
    if (!now["fallbackTileSet"]) json["fallbackTileSet"] = nullptr;
    for (const char* map : {"tileScales", "ruleVariants"}) {
      Json changes = Json::object();
      for (const auto& [key, value] : now[map].entries()) {
        if (value != old[map][key]) append_member(changes, key, to_json(value));
      }
      add_unless_empty(json, map, std::move(changes));
    }
    // The game drops one "Config" from the end of the file's name.
    add_file(formatted("TileSets/{}{}", name, name.ends_with("Config") ? "Config" : ""), json);
  }

  void add_options() {
    const Value& old = before("modOptions");
    const Value& now = after_["modOptions"];
    add_unless_empty(options_, "uniques", added_items(old["uniques"], now["uniques"]));
    for (const char* key : {"tileset", "unitset"}) {
      if (is_base_ && now[key]) options_[key] = now[key].text();
    }
    if (!now["constants"]) return;
    add_unless_empty(options_, "constants",
                     with_fields(Json::object(), now["constants"], [&](const Field& field) {
                       const Value& value = now["constants"][field.name];
                       Arena scratch;
                       return value != old["constants"][field.name] &&
                              (value.kind() != Kind::table || value != scratch.blank(*field.type));
                     }));
  }

  const Value& baseline_;
  const Value& after_;
  bool is_base_;
  Json options_ = Json::object();
  FilesInMemory files_;
};

}  // namespace

FilesInMemory write_folder(const Value& before, const Value& after, bool is_base) {
  return FolderWriter(before, after, is_base).write();
}

}  // namespace rulepack::compiler::unciv
