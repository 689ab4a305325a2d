// Sorts the keys of a collection by the entry that each reaches, and reports the rest.
#include <memory_resource>
#include <unordered_map>

#include "compiler/bind/conditions.h"
#include "compiler/bind/doubts.h"
#include "compiler/bind/entry_directives.h"
#include "compiler/bind/former_names.h"
#include "compiler/bind/key_errors.h"
#include "compiler/bind/keys.h"
#include "compiler/bind/made_ids.h"
#include "compiler/bind/scalars.h"
#include "compiler/language/field_names.h"
#include "compiler/language/rows.h"
#include "compiler/language/short_forms.h"
#include "compiler/model/number.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

class EntryKeys {
 public:
  EntryKeys(const Binding& binding, const Position& collection, std::size_t keys, bool takes_all,
            const Trail& at)
      : binding_(binding),
        position_(collection),
        type_(*collection.type),
        known_(*collection.old),
        at_(at),
        takes_all_(takes_all),
        result_{{}, {0, keys}} {
    result_.entries.reserve(keys);
    mentions_.reserve(keys);
  }

  EntrySettings take(std::span<const Setting> settings) {
    for (const Setting& outer : settings) {
      for (const Member& member : outer.value.members()) {
        if (member.value.is_list() && resolve(position_, member).directive == &directives::all)
          most_choices_ = std::max(most_choices_, choices_in(type_, member.value).size());
      }
    }
    for (const Setting& outer : settings) take(outer);
    result_.settings.group();
    return std::move(result_);
  }

 private:
  // An entry's index, and the numbers of its last setting and of the last that named it alone.
  struct Mentions {
    std::size_t entry;
    std::size_t last = npos;
    std::size_t last_alone = npos;
  };

  void take(const Setting& outer) {
    if (outer.rank > std::numeric_limits<std::uint64_t>::max() / (most_choices_ + 2) - 1)
      throw nested_too_deep(outer.key.place());
    outer_ = &outer;
    position_.default_mode = outer.default_mode;
    outer_start_ = result_.settings.size();
    if (outer.value.is_list()) return take_rows(outer.value);
    if (!holds_members(binding_, outer.value, at_, "an object from ids to entries")) return;
    const Node* first_all = nullptr;
    for (const Member& member : outer.value.members()) {
      const Meaning meaning = resolve(position_, member);
      if (!meaning.directive)
        check_directives(binding_, position_.of_entry(), member.value, at_ / member.key.text());
      if (meaning.directive == &directives::all) {
        const Node* first = std::exchange(first_all, &member.key);
        first ? refuse_repeat(binding_.report, member.key, *first, at_ / directives::all.name)
              : take_all(member);
      } else if (meaning.kind == Meaning::Kind::entry_list) {
        take_list(member);
      } else {
        take_alone(member, meaning);
      }
    }
  }

  // The digit that this collection adds to the rank: one for each choice, then a list, then a key.
  Setting setting_for(const Member& member, Reach reach, std::size_t choice) const {
    const std::uint64_t digit =
        reach == Reach::all ? choice : most_choices_ + (reach == Reach::alone ? 1 : 0);
    return {.key = member.key,
            .value = unwrapped(type_, member.value),
            .rank = outer_->rank * (most_choices_ + 2) + digit,
            .through_all = outer_->through_all || reach == Reach::all,
            .reach = reach};
  }

  Mode mode_of(const Member& member) const {
    return declared_mode(position_, directives_of(type_, member.value));
  }

  // The row of a bare entry has its directives beside its value, and not inside that.
  void take_alone(const Member& member, const Meaning& meaning, const Node* row = nullptr) {
    const auto id = id_for(member, meaning, true);
    if (!id) return;
    give(*id, member, Reach::alone);
    if (row || type_.element->kind != Kind::collection)
      read_former_ids(binding_, position_, row ? *row : member.value, at_ / *id);
  }

  // Rows are a list of entries, each with its id inside.
  void take_rows(const Node& rows) {
    if (binding_.is_mod()) binding_.warn_unless_plain(rows.at(start_of(rows.place())), at_);
    const Field& key = type_.key;

    for (std::size_t index = 0; index < rows.items().size(); ++index) {
      Node row = rows.items()[index];
      if (row.is_null() && binding_.takes_gaps()) continue;
      if (auto members = row.is_list() ? members_in_short_row(position_, row) : std::nullopt)
        row = binding_.with_members(row, std::move(*members));
      std::string made;
      std::optional<Member> entry = entry_in_row(type_, row, made);
      if (!made.empty())
        entry->key = Node(Form::quoted, entry->key.place(), binding_.keep(made)).in(row.syntax());
      const bool has_id = entry || id_in_row(type_, row);
      if (!row.is_object()) {
        refuse_form(binding_, row, at_[index], formatted("an entry, with its {} inside", key.name));
      } else if (!has_id && row.members().size() == 1 && row.members().front().value.is_object() &&
                 dialect_of(row).has_yaml_traps) {
        // `- scout: {cost: 9}` is an object of entries with dashes added.
        return refuse_form(binding_, rows, at_, "an object from ids to entries");
      } else if (!has_id && key.default_value && !type_.bare) {
        // flatc leaves out a number that is the default, even a key.
        take_row(
            {{Form::plain, start_of(row.place()), binding_.keep(id_of(key.default_value))}, row});
      } else if (!entry) {
        binding_.report_at(codes::missing_field, row.at(start_of(row.place())), at_[index],
                           formatted("{} needs the field {}", at_[index].name(),
                                     has_id ? type_.bare->name : key.name + or_its_parts(type_)));
      } else if (!entry->key.is_word()) {
        refuse_form(binding_, entry->key, at_[index] / key.name, "text");
      } else {
        if (type_.bare) refuse_others_in_bare(row, at_ / entry->key.text());
        take_row(*entry, &row);
      }
    }
  }

  void take_row(const Member& entry, const Node* row = nullptr) {
    check_directives(binding_, position_.of_entry(), entry.value, at_ / entry.key.text());
    take_alone(entry, resolve_entry(position_, entry), row);
  }

  void refuse_others_in_bare(const Node& row, const Trail& at) const {
    for (const auto& [key, value] : row.members()) {
      if (is_former_name(type_.key, key.text()))
        warn_of_former_name(binding_, key, type_.key.name, at);
      if (names_key(type_, key.text()) || field_named(*type_.row, key.text()) ||
          find_directive(key.text(), position_.of_entry().scopes & scope::root_entry))
        continue;
      binding_.report_at(
          codes::unknown_field, key, at / key.text(),
          formatted("{} has no field {}; it takes {}", at.name(), describe(key), type_.bare->name));
    }
  }

  void take_all(const Member& member) {
    const std::span<const Node> choices = choices_in(type_, member.value);
    for (std::size_t index = 0; index < choices.size() && takes_all_; ++index)
      take_choice({member.key, choices[index]}, index);
  }

  void take_choice(Member choice, std::size_t index) {
    const Trail all = at_ / directives::all.name;
    check_directives(binding_, position_.of_choice(), choice.value, all);
    refuse_former_ids(choice, all);
    std::vector<const Entry*> chosen;
    if (const Member* where = condition_of(type_, choice.value)) {
      chosen = entries_where(binding_, position_, where->value, at_);
      if (choice.value.members().size() == 1) {
        return binding_.report_at(codes::bad_condition, where->key, all,
                                  "this condition has no changes beside it; write them in the same "
                                  "item, with no dash of their own");
      }
      choice.value = without_condition(choice.value);
      // The keys are checked even if no entry is chosen, since with other mods one may be.
      const Setting setting{choice.key, choice.value};
      if (chosen.empty() && type_.element->kind == Kind::table)
        settings_by_field(binding_, position_.of_entry(), {&setting, 1}, all);
    } else {
      for (const Entry& entry : known_.entries()) chosen.push_back(&entry);
    }
    binding_.expand(weight_of(choice.value) * chosen.size(), choice.key);
    for (const Entry* entry : chosen) give(entry->id, choice, Reach::all, index);
  }

  Node without_condition(const Node& choice) const {
    if (const Node& bare = unwrapped(type_, choice); &bare != &choice) return bare;
    std::vector<Member> members(choice.members().begin(), choice.members().end());
    std::erase_if(members,
                  [](const Member& each) { return each.key.text() == directives::where.name; });
    return binding_.with_members(choice, std::move(members));
  }

  void refuse_former_ids(const Member& group, const Trail& at) const {
    const Member* was = type_.element->kind == Kind::collection
                            ? nullptr
                            : group.value.member(directives::was.name);
    if (was)
      binding_.report_at(
          codes::bad_rename, was->key, at,
          "a former id can lead to only one entry, so it cannot stand under a key for several");
  }

  void take_list(const Member& member) {
    const Node& key = member.key;
    const std::vector<std::string_view> names = names_in(key.text());
    binding_.expand(weight_of(member.value) * names.size(), key);
    refuse_former_ids(member, at_ / key.text());
    for (const std::string_view name : names) {
      const Member one{
          Node(Form::plain, place_within(key.place(), key.text(), name), name).in(Syntax::yaml),
          member.value};
      const auto id = id_for(one, resolve_entry(position_, one), false);
      if (id && known_.find(*id)) {
        give(*id, member, Reach::list);
      } else if (id && mode_of(member) != Mode::optional) {
        refuse_unknown_entry(binding_, position_, one, at_, "");
      }
    }
  }

  // Gives nothing for a comment, and after reporting an error.
  std::optional<std::string_view> id_for(const Member& member, const Meaning& meaning,
                                         bool is_alone) const {
    const Node& name = member.key;
    if (meaning.kind == Meaning::Kind::ambiguous) {
      binding_.report_at(codes::ambiguous_name, name, at_ / name.text(),
                         formatted("{} could be {} in {}; write the id", describe(name),
                                   joined(meaning.candidates, " or "), at_.name()));
    }
    if (!meaning.is_entry()) return std::nullopt;
    if (meaning.is_former) {
      warn_of_former_id(binding_, name, trimmed(name.text()), meaning.id, *meaning.rename,
                        at_ / meaning.id);
      return meaning.id;
    }
    if (meaning.kind == Meaning::Kind::new_entry && type_.key.type->kind != Kind::text)
      return new_number(name);
    if (!meaning.is_loose) return meaning.id;
    tolerate_spelling(binding_, name, at_ / meaning.id);
    const bool could_be_new = is_alone && may_add(position_) && mode_of(member) == Mode::unstated &&
                              !member.value.is_null() &&
                              !builds_on_old(position_.of_entry(), member.value);
    if (could_be_new && dialect_of(name).doubts_entries)
      doubt_loose_key(binding_, known_, name, at_ / meaning.id);
    return meaning.id;
  }

  // A key that is a number must fit the key field, and its id is its plain spelling.
  std::optional<std::string_view> new_number(const Node& name) const {
    const Value value = bind_scalar(binding_, binding_.position_of(*type_.key.type, type_.key),
                                    name.in(Syntax::yaml), at_ / name.text());
    return value ? std::optional(binding_.keep(id_of(value))) : std::nullopt;
  }

  void give(std::string_view id, const Member& member, Reach reach, std::size_t choice = 0) {
    const auto [found, is_new] = mentions_.try_emplace(id, Mentions{result_.entries.size()});
    Mentions& mentions = found->second;
    if (reach == Reach::alone && mentions.last_alone != npos && mentions.last_alone >= outer_start_)
      return refuse_repeat(binding_.report, member.key,
                           result_.settings.added(mentions.last_alone).key, at_ / id);
    KeyedEntry& entry =
        is_new ? result_.entries.emplace_back(KeyedEntry{id}) : result_.entries[mentions.entry];
    const Node first_key = is_new ? member.key : result_.settings.added(mentions.last).key;
    mentions.last = result_.settings.add(mentions.entry, setting_for(member, reach, choice));
    if (reach == Reach::alone) mentions.last_alone = mentions.last;
    if (reach == Reach::alone && outer_->default_mode != Mode::unstated)
      entry.default_mode = outer_->default_mode;
    if (reach == Reach::all) return;
    // Several parts of a mod may write one entry, but must agree on what it is.
    EntryDirectives& all = entry.directives;
    const EntryDirectives own = directives_of(type_, member.value);
    if ((own.from && all.from) ||
        (own.mode != Mode::unstated && all.mode != Mode::unstated && own.mode != all.mode)) {
      refuse_repeat(binding_.report, member.key, first_key,
                    at_ / id / (own.from ? directives::from : directives::mode).name);
    }
    if (own.mode != Mode::unstated) all.mode = own.mode;
    if (own.from) all.from = own.from;
    all.is_template = all.is_template || own.is_template;
  }

  const Binding& binding_;
  Position position_;
  const Type& type_;
  const Value& known_;
  const Trail& at_;
  bool takes_all_;
  std::size_t most_choices_ = 1;    // In any one `all`.
  const Setting* outer_ = nullptr;  // The setting whose keys are being taken.
  std::size_t outer_start_ = 0;     // The number of the first setting that came from `outer_`.
  EntrySettings result_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::string_view, Mentions> mentions_{&memory_};
};

}  // namespace

EntrySettings settings_by_entry(const Binding& binding, const Position& collection,
                                std::span<const Setting> settings, const Trail& at) {
  std::size_t count = 0;
  for (const Setting& setting : settings)
    count += setting.value.members().size() + setting.value.items().size();
  return EntryKeys(binding, collection, count, true, at).take(settings);
}

std::vector<KeyedEntry> entries_named_by_key(const Binding& binding, const Position& collection,
                                             std::span<const Setting> settings, const Trail& at) {
  return EntryKeys(binding, collection, 0, false, at).take(settings).entries;
}

}  // namespace rulepack::compiler
