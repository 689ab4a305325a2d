// Sorts the keys of a table by the field that each reaches, and reports the rest.
#include "compiler/bind/former_names.h"
#include "compiler/bind/key_errors.h"
#include "compiler/bind/keys.h"
#include "compiler/bind/unions.h"
#include "compiler/language/short_forms.h"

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
  FieldKeys(const Binding& binding, const Position& table, std::size_t keys, const Trail& at)
      : binding_(binding),
        position_(table),
        table_(*table.type),
        at_(at),
        by_field_(table_.fields.size(), keys) {}

  void take(Setting outer) {
    if (at_.depth() > 0 && !outer.value.is_object()) {
      auto members = members_in_short_form(position_, outer.value);
      if (!members && refuse_wrong_length(binding_, position_, outer.value, at_)) return;
      if (members) {
        Binding::deepen(outer.value, at_);
        outer.value = binding_.with_members(outer.value, std::move(*members));
      }
    }
    if (!holds_members(binding_, outer.value, at_, "an object of fields")) return;
    std::vector<const Node*> seen(table_.fields.size());
    for (const Member& member : outer.value.members()) {
      Setting setting{member.key, member.value, outer.rank, outer.through_all,
                      at_.depth() == 0 ? outer.default_mode : Mode::unstated};
      const Meaning meaning = resolve(position_, member);
      switch (meaning.kind) {
        case Meaning::Kind::field:
          take_field(meaning, setting, outer.value,
                     std::exchange(seen[meaning.field->index], &member.key));
          break;
        case Meaning::Kind::lifted_field:
          setting.value = member.key.with({&member, 1});
          by_field_.add(meaning.field->index, setting);
          break;
        case Meaning::Kind::union_tag:
          if (meaning.is_former)
            warn_of_former_name(binding_, member.key, tag_name(meaning.field->name),
                                at_ / meaning.field->name);
          check_tag(member, *meaning.field, outer.value);
          break;
        case Meaning::Kind::own_id:
          if (meaning.is_former)
            warn_of_former_name(binding_, member.key, position_.collection->key.name, at_);
          check_own_id(member, outer.key);
          break;
        case Meaning::Kind::directive:  // The binder of the collection has dealt with it.
        case Meaning::Kind::comment: break;
        default:
          meaning.candidates.empty() ? refuse_unknown(member, setting)
                                     : refuse_misplaced(member.key, meaning);
      }
    }
  }

  GroupedSettings result() {
    // A misspelt section is read as the one meant, so that its own errors need no second run.
    for (const auto& [field, setting] : misspelt_) {
      if (!by_field_.has(field->index)) by_field_.add(field->index, setting);
    }
    by_field_.group();
    if (table_.is_union) choose_member(binding_, table_, by_field_, at_);
    return std::move(by_field_);
  }

 private:
  // `first` is an earlier key of the same object for the same field, or null.
  void take_field(const Meaning& meaning, Setting setting, const Node& object, const Node* first) {
    const Trail inside = at_ / meaning.field->name;
    if (meaning.is_loose) tolerate_spelling(binding_, setting.key, inside);
    if (meaning.is_former) warn_of_former_name(binding_, setting.key, meaning.field->name, inside);
    if (first) return refuse_repeat(binding_.report, setting.key, *first, inside);
    if (const auto value =
            with_union_tags(binding_, *meaning.field, object, setting.value, inside)) {
      setting.value = *value;
      by_field_.add(meaning.field->index, setting);
    }
  }

  void check_tag(const Member& tag, const Field& field, const Node& object) const {
    const bool is_none =
        tag.value.items().empty() && is_one_of(tag.value.text(), {"", "0", "NONE", "null"});
    const auto is_the_union = [&](const Member& each) {
      return table_.successor_of(each.key.text()) == &field;
    };
    if (is_none || std::ranges::any_of(object.members(), is_the_union)) return;
    binding_.report_at(codes::missing_field, tag.key, at_ / field.name,
                       formatted("{} needs {} beside it", tag.key.text(), field.name));
  }

  void check_own_id(const Member& member, const Node& entry_key) const {
    // In a row, this is the very text that named the entry, however loosely.
    const std::string_view id = member.value.text();
    if (id == at_.last() || id.data() == entry_key.text().data()) return;
    const Trail inside = at_ / member.key.text();
    const Rename* rename = position_.is_in_mod() && position_.field->is_in_root
                               ? position_.names->renames().find(position_.field->name, id)
                               : nullptr;
    if (rename && rename->to == at_.last())
      return warn_of_former_id(binding_, member.value, id, rename->to, *rename, inside);
    binding_.report_at(
        codes::fixed_field, member.key, inside,
        formatted("{} is the entry's own key, so it cannot be set inside it", inside.name()));
  }

  void refuse_misplaced(const Node& key, const Meaning& meaning) const {
    binding_.report_at(
        meaning.kind == Meaning::Kind::ambiguous ? codes::ambiguous_name : codes::unknown_field,
        key, at_ / key.text(),
        formatted("{} has no field {}; put it inside {}", at_.name(), in_quotes(key.text()),
                  joined(meaning.candidates, " or ")));
  }

  std::string nearest_key(std::string_view key, std::vector<std::string> names) const {
    const bool is_top = at_.depth() == 0 && binding_.is_mod();
    if (is_reserved(key)) names.clear();
    for (const Directive* directive :
         directives_in(is_top ? scope::main_file | scope::part_file
                              : position_.scopes | (position_.collection ? scope::choice : 0)))
      names.emplace_back(directive->name);
    std::erase(names, key);
    if (std::string typo = binding_.report.speller().nearest(key, names); !typo.empty())
      return typo;
    const std::string word = folded(key);
    for (const std::string& name : names) {
      const std::pair<std::string_view, std::string_view> pair(word, name);
      if (is_longer_or_shorter_for(key, name) ||
          std::ranges::count(binding_.game.synonyms, pair) > 0)
        return name;
    }
    return "";
  }

  // Where the key would be a directive, if that is near enough to be what its author meant.
  std::string_view home_of_directive(std::string_view key) const {
    if (at_.depth() == 0 && find_directive(key, scope::main_file)) return "a mod's main file";
    if (key == directives::only_if.name) return "the top of a file that a mod includes";
    if (key == directives::where.name) return "the key all, in a mod of YAML or JSON,";
    return key == directives::was.name ? "an entry of one of the root's collections" : "";
  }

  void refuse_unknown(const Member& member, const Setting& setting) {
    const std::string_view key = member.key.text();
    if (report_deprecated(position_, member.key, (at_ / key).path(), binding_.report)) return;
    std::vector<std::string> names;
    for (const Field& field : table_.fields) {
      if (may_set(position_, field)) names.push_back(field.name);
    }
    std::string cure = yaml_cause(member);
    if (const std::string_view home = home_of_directive(key); !home.empty())
      cure = formatted("; only {} may have that", home);
    const std::string nearest = cure.empty() && !key.empty() ? nearest_key(key, names) : "";
    if (cure.empty()) cure = did_you_mean(nearest);
    if (cure.empty() && !names.empty() && names.size() <= 16)
      cure = formatted("; it takes {}", joined(names, " and "));
    if (at_.depth() == 0 && nearest.empty() && (member.value.is_object() || member.value.is_list()))
      cure += other_game_advice(binding_.game);
    binding_.report_at(codes::unknown_field, member.key, at_ / key,
                       formatted("{} has no field {}{}", at_.name(), describe(member.key), cure),
                       respelling(member.key, nearest));
    const Field* meant = table_.field(nearest);
    if (meant && member.value.is_object() &&
        (meant->type->kind == Kind::table || meant->type->kind == Kind::collection))
      misspelt_.emplace_back(meant, setting);
  }

  const Binding& binding_;
  const Position& position_;
  const Type& table_;
  const Trail& at_;
  GroupedSettings by_field_;
  std::vector<std::pair<const Field*, Setting>> misspelt_;
};

}  // namespace

GroupedSettings settings_by_field(const Binding& binding, const Position& table,
                                  std::span<const Setting> settings, const Trail& at) {
  FieldKeys keys(binding, table, settings.empty() ? 0 : settings.front().value.members().size(),
                 at);
  for (const Setting& setting : settings) keys.take(setting);
  return keys.result();
}

}  // namespace rulepack::compiler
