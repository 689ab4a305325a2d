// The keys of a table: its fields in any letter case, and in YAML those of its sub-tables.
#include "compiler/bind/header.h"
#include "compiler/bind/key_faults.h"
#include "compiler/bind/keys.h"

namespace rulepack::compiler {
namespace {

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
    std::vector<const Node*> seen(table_.fields.size());
    for (const Member& member : outer.value.members()) {
      const Setting setting{member.key, member.value, outer.rank, outer.through_all};
      const Field* field = table_.field(member.key.text());
      if (!field && (field = loosely(table_, member.key)))
        tolerate_spelling(binding_, member.key, at_ / field->name);
      if (!field) {
        take_stranger(member, setting);
      } else if (const Node* first = std::exchange(seen[field->index], &member.key)) {
        refuse_repeat(binding_, member.key, *first, at_ / field->name);
      } else {
        binding_.resolve(member.key, member.value, at_ / field->name);
        by_field_[field->index].push_back(setting);
      }
    }
  }

  std::vector<Settings> result() { return std::move(by_field_); }

 private:
  static const Field* loosely(const Type& table, const Node& key) {
    const std::string word = folded(trimmed(key.text()));
    const auto matches = [&](const Field& field) {
      return field.name.size() == word.size() && folded(field.name) == word;
    };
    return std::ranges::count_if(table.fields, matches) == 1
               ? &*std::ranges::find_if(table.fields, matches)
               : nullptr;
  }

  void take_stranger(const Member& member, Setting setting) {
    const std::string_view key = member.key.text();
    if (binding_.game.is_comment(key)) return;
    if (collection_ && key == collection_->key_name) {
      if (member.value.text() == at_.last()) return;
      return binding_.fault(
          codes::fixed_field, member.key, at_ / key,
          compose("{} is the entry's own key, so it cannot be set inside it", (at_ / key).name()));
    }
    std::vector<std::string> homes;  // The sub-tables that have such a field.
    for (const Field& field : table_.fields) {
      if (field.type->kind == Kind::table && loosely(*field.type, member.key))
        homes.push_back(field.name);
    }
    if (homes.size() == 1 && binding_.is_yaml()) {
      setting.value = Node(member.key.place(), std::span(&member, 1));
      return by_field_[table_.field(homes.front())->index].push_back(setting);
    }
    if (!homes.empty()) {
      return binding_.fault(homes.size() == 1 ? codes::unknown_field : codes::ambiguous_name,
                            member.key, at_ / key,
                            compose("{} has no field {}; put it inside {}", at_.name(),
                                    in_quotes(key), joined(homes, " or ")));
    }
    refuse_unknown(member);
  }

  void refuse_unknown(const Member& member) const {
    std::vector<std::string> names;
    for (const Field& field : table_.fields) names.push_back(field.name);
    std::vector<std::string> candidates = names;
    if (at_.depth() == 0 && binding_.is_mod())
      candidates.insert(candidates.end(), header_keys.begin(), header_keys.end());
    std::string cure(yaml_cause(binding_, member));
    const std::string nearest =
        cure.empty() ? binding_.report.speller().nearest(member.key.text(), candidates) : "";
    if (cure.empty()) cure = did_you_mean(nearest);
    if (cure.empty() && !names.empty() && names.size() <= 16)
      cure = compose("; it takes {}", joined(names, " and "));
    binding_.fault(codes::unknown_field, member.key, at_ / member.key.text(),
                   compose("{} has no field {}{}", at_.name(), describe(member.key), cure),
                   respelling(member.key, nearest));
  }

  const Binding& binding_;
  const Type& table_;
  const Type* collection_;
  const Trail& at_;
  std::vector<Settings> by_field_;
};

}  // namespace

std::vector<Settings> settings_by_field(const Binding& binding, const Type& table,
                                        const Type* collection, std::span<const Setting> settings,
                                        const Trail& at) {
  FieldKeys keys(binding, table, collection, at);
  for (const Setting& setting : settings) keys.take(setting);
  return keys.result();
}

}  // namespace rulepack::compiler
