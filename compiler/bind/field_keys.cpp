// The keys of a table: its fields in any letter case, and in YAML those of its sub-tables.
#include "compiler/bind/header.h"
#include "compiler/bind/key_faults.h"
#include "compiler/bind/keys.h"
#include "compiler/bind/unions.h"

namespace rulepack::compiler {
namespace {

// As "technologies" is to "techs", or "desc" to "description".
bool is_longer_or_shorter_for(std::string_view key, std::string_view name) {
  const auto is_one_word = [](std::string_view text) {
    return std::ranges::all_of(text.substr(1), [](char c) { return c >= 'a' && c <= 'z'; });
  };
  const std::string word = folded(key);
  const std::string_view stem = name.substr(0, name.size() - (name.ends_with('s') ? 1 : 0));
  return word.size() >= 4 && stem.size() >= 4 && is_one_word(key) && is_one_word(name) &&
         (name.starts_with(word) || (stem != name && word.starts_with(stem)));
}

class FieldKeys {
 public:
  FieldKeys(const Binding& binding, const Type& table, const Type* collection, const Trail& at)
      : binding_(binding),
        table_(table),
        collection_(collection),
        at_(at),
        by_field_(table.fields.size()) {}

  void take(const Setting& outer) {
    if (!holds_members(binding_, outer.value, at_, "an object of fields")) return;
    entry_key_ = outer.key;
    std::vector<const Node*> seen(table_.fields.size());
    for (const Member& member : outer.value.members()) {
      Setting setting{member.key, member.value, outer.rank, outer.through_all,
                      at_.depth() == 0 ? outer.default_mode : Mode::unstated};
      const Field* field = field_named(table_, member.key.text());
      if (!field && is_union_tag(table_, member.key.text())) {
        check_tag(member, outer.value);
        continue;
      }
      if (!field) {
        take_stranger(member, setting);
        continue;
      }
      if (field->name != member.key.text())
        tolerate_spelling(binding_, member.key, at_ / field->name);
      if (const Node* first = std::exchange(seen[field->index], &member.key)) {
        refuse_repeat(binding_, member.key, *first, at_ / field->name);
      } else if (const auto value = with_union_tags(binding_, *field, outer.value, member.value,
                                                    at_ / field->name)) {
        setting.value = *value;
        binding_.resolve(member.key, member.value, at_ / field->name);
        by_field_[field->index].push_back(setting);
      }
    }
  }

  std::vector<Settings> result() {
    // A misspelt section is read as the one meant, so that its own faults need no second run.
    for (const auto& [field, setting] : misspelt_) {
      if (by_field_[field->index].empty()) by_field_[field->index].push_back(setting);
    }
    if (table_.is_union) choose_member(binding_, table_, by_field_, at_);
    return std::move(by_field_);
  }

 private:
  void check_tag(const Member& tag, const Node& object) const {
    const std::string_view name = tag.key.text().substr(0, tag.key.text().rfind('_'));
    const bool is_none =
        tag.value.items().empty() && is_one_of(tag.value.text(), {"", "0", "NONE", "null"});
    if (is_none || object.member(name)) return;
    binding_.fault(codes::missing_field, tag.key, at_ / name,
                   compose("{} needs {} beside it", tag.key.text(), name));
  }

  void take_stranger(const Member& member, Setting setting) {
    const std::string_view key = member.key.text();
    if (binding_.game.is_comment(key)) return;
    if (collection_ && std::ranges::count(entry_directives, key) > 0) return;
    if (collection_ && key == collection_->key.name) {
      // In a row this is the very text that named the entry, however loosely.
      if (member.value.text() == at_.last() ||
          member.value.text().data() == entry_key_.text().data())
        return;
      return binding_.fault(
          codes::fixed_field, member.key, at_ / key,
          compose("{} is the entry's own key, so it cannot be set inside it", (at_ / key).name()));
    }
    const std::vector<const Field*> homes = sub_tables_with(table_, key);
    if (homes.size() == 1 && member.key.is_yaml()) {
      setting.value = member.key.with({&member, 1});
      return by_field_[homes.front()->index].push_back(setting);
    }
    if (homes.empty()) return refuse_unknown(member, setting);
    std::vector<std::string> names;
    names.reserve(homes.size());
    for (const Field* home : homes) names.push_back(home->name);
    binding_.fault(homes.size() == 1 ? codes::unknown_field : codes::ambiguous_name, member.key,
                   at_ / key,
                   compose("{} has no field {}; put it inside {}", at_.name(), in_quotes(key),
                           joined(names, " or ")));
  }

  std::string nearest_key(std::string_view key, std::vector<std::string> names) const {
    const bool is_top = at_.depth() == 0 && binding_.is_mod();
    if (key.starts_with('$')) names.clear();
    if (is_top) names.insert(names.end(), header_keys.begin(), header_keys.end());
    if (is_top) names.insert(names.end(), header_directives.begin(), header_directives.end());
    if (collection_) names.insert(names.end(), entry_directives.begin(), entry_directives.end());
    std::erase(names, key);
    if (std::string slip = binding_.report.speller().nearest(key, names); !slip.empty())
      return slip;
    for (const std::string& name : names) {
      const std::string word = folded(key);
      const std::pair<std::string_view, std::string_view> pair(word, name);
      if (is_longer_or_shorter_for(key, name) ||
          std::ranges::count(binding_.game.synonyms, pair) > 0)
        return name;
    }
    return "";
  }

  void refuse_unknown(const Member& member, const Setting& setting) {
    const std::string_view key = member.key.text();
    std::vector<std::string> names;
    for (const Field& field : table_.fields) names.push_back(field.name);
    std::string cure = yaml_cause(member);
    if (at_.depth() == 0 && (std::ranges::count(header_keys, key) > 0 ||
                             std::ranges::count(header_directives, key) > 0))
      cure = "; only a mod's main file may have that";
    const std::string nearest = cure.empty() && !key.empty() ? nearest_key(key, names) : "";
    if (cure.empty()) cure = did_you_mean(nearest);
    if (cure.empty() && !names.empty() && names.size() <= 16)
      cure = compose("; it takes {}", joined(names, " and "));
    binding_.fault(codes::unknown_field, member.key, at_ / key,
                   compose("{} has no field {}{}", at_.name(), describe(member.key), cure),
                   respelling(member.key, nearest));
    const Field* meant = table_.field(nearest);
    if (meant && member.value.is_object() &&
        (meant->type->kind == Kind::table || meant->type->kind == Kind::collection))
      misspelt_.emplace_back(meant, setting);
  }

  const Binding& binding_;
  const Type& table_;
  const Type* collection_;
  const Trail& at_;
  Node entry_key_;
  std::vector<Settings> by_field_;
  std::vector<std::pair<const Field*, Setting>> misspelt_;
};

}  // namespace

const Field* field_named(const Type& table, std::string_view key) {
  if (const Field* exact = table.field(key)) return exact;
  const std::string word = folded(trimmed(key));
  const auto matches = [&](const Field& field) {
    return field.name.size() == word.size() && folded(field.name) == word;
  };
  return std::ranges::count_if(table.fields, matches) == 1
             ? &*std::ranges::find_if(table.fields, matches)
             : nullptr;
}

std::vector<const Field*> sub_tables_with(const Type& table, std::string_view key) {
  std::vector<const Field*> homes;
  for (const Field& field : table.fields) {
    if (field.type->kind == Kind::table && field_named(*field.type, key)) homes.push_back(&field);
  }
  return homes;
}

std::vector<Settings> settings_by_field(const Binding& binding, const Type& table,
                                        const Type* collection, std::span<const Setting> settings,
                                        const Trail& at) {
  FieldKeys keys(binding, table, collection, at);
  for (const Setting& setting : settings) keys.take(setting);
  return keys.result();
}

}  // namespace rulepack::compiler
