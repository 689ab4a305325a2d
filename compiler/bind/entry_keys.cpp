// The keys of a collection: ids and display names, and in YAML lists of them and `all`.
#include <unordered_map>

#include "compiler/bind/doubts.h"
#include "compiler/bind/key_faults.h"
#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"
#include "compiler/model/number.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

class EntryKeys {
 public:
  EntryKeys(const Binding& binding, const Type& collection, const Value& known, bool may_add,
            const Trail& at)
      : binding_(binding), collection_(collection), known_(known), may_add_(may_add), at_(at) {}

  void take(const Setting& outer) {
    if (outer.value.is_list()) return take_rows(outer);
    if (!holds_members(binding_, outer.value, at_, "an object from ids to entries")) return;
    Seen seen;
    const Node* seen_all = nullptr;
    for (const Member& member : outer.value.members()) {
      const Key key = key_of(member, outer);
      if (means_all(key)) {
        const Node* first = std::exchange(seen_all, &member.key);
        first ? refuse_repeat(binding_, member.key, *first, at_ / "all") : take_all(key, outer);
      } else if (means_list(key)) {
        take_list(key, outer);
      } else {
        take_alone(key, outer, seen);
      }
    }
  }

  std::vector<EntrySettings> result() { return std::move(by_entry_); }

 private:
  using Ids = std::vector<std::string_view>;
  using Seen = std::unordered_map<std::string_view, Node>;

  // A member, and what is said of it that bears on the meaning of its key.
  struct Key {
    Member member;
    Directives directives;
    Mode mode;  // Its own, or else its file's.
    bool is_new;

    std::string_view text() const { return member.key.text(); }
  };

  Key key_of(const Member& member, const Setting& outer) const {
    Key key{member,
            read_directives(binding_, *collection_.element, member.value, at_ / member.key.text()),
            {},
            {}};
    const bool takes_default = key.directives.mode == Mode::unstated && !key.directives.from;
    key.mode = takes_default ? outer.default_mode : key.directives.mode;
    key.is_new = key.directives.is_new() || (key.mode == Mode::add && !member.value.is_null());
    // A bare value has no room for a $mode, so it is then written {$mode: new, value: 3}.
    if (collection_.element->kind != Kind::table && key.directives.mode != Mode::unstated &&
        member.value.members().size() == 2 && member.value.member("value"))
      key.member.value = member.value.member("value")->value;
    return key;
  }

  void take_alone(const Key& key, const Setting& outer, Seen& seen) {
    const Node& name = key.member.key;
    const auto id = resolve(key, name);
    if (!id) return;
    binding_.resolve(name, key.member.value, at_ / *id);
    const auto [first, is_new] = seen.emplace(*id, name);
    is_new ? give(*id, key, outer, Reach::alone)
           : refuse_repeat(binding_, name, first->second, at_ / *id);
  }

  // Rows are a list of entries, each with its id inside.
  void take_rows(const Setting& outer) {
    if (binding_.is_mod())
      binding_.warn_unless_plain(outer.value.at(start_of(outer.value.place())), at_);
    const std::string& key_name = collection_.key.name;
    Seen seen(outer.value.items().size());
    if (by_entry_.empty()) by_entry_.reserve(outer.value.items().size());
    slots_.reserve(by_entry_.capacity());
    for (std::size_t index = 0; index < outer.value.items().size(); ++index) {
      const Node& row = outer.value.items()[index];
      const Member* id = row.member(key_name);
      const Member* value = collection_.bare ? row.member("value") : nullptr;
      if (!row.is_object()) {
        refuse_form(binding_, row, at_[index], compose("an entry, with its {} inside", key_name));
      } else if (!id && row.members().size() == 1 && row.members().front().value.is_object() &&
                 row.is_yaml()) {
        // `- scout: {cost: 9}` is an object of entries with dashes added.
        return refuse_form(binding_, outer.value, at_, "an object from ids to entries");
      } else if (!id && collection_.key.fallback && !collection_.bare) {
        // flatc leaves out a number that is the default, even a key.
        const Node name(Form::plain, start_of(row.place()),
                        binding_.keep(id_of(collection_.key.fallback)));
        take_alone(key_of({name, row}, outer), outer, seen);
      } else if (!id || (collection_.bare && !value)) {
        binding_.fault(
            codes::missing_field, row.at(start_of(row.place())), at_[index],
            compose("{} needs the field {}", at_[index].name(), id ? "value" : key_name));
      } else if (!id->value.is_text() && id->value.form() != Form::number) {
        refuse_form(binding_, id->value, at_[index] / key_name, "text");
      } else {
        if (value) refuse_strangers_in_bare(row, at_ / id->value.text());
        take_alone(key_of({id->value, value ? value->value : row}, outer), outer, seen);
      }
    }
  }

  void refuse_strangers_in_bare(const Node& row, const Trail& at) const {
    for (const auto& [key, value] : row.members()) {
      if (is_one_of(key.text(), {"value", collection_.key.name})) continue;
      binding_.fault(codes::unknown_field, key, at / key.text(),
                     compose("{} has no field {}; it takes value", at.name(), describe(key)));
    }
  }

  bool may_be_group(const Key& key) const {
    return key.member.key.is_yaml() && !known_.entries().empty() && !key.is_new &&
           !known_.find(key.text());
  }

  bool means_all(const Key& key) const {
    return key.text().size() == 3 && folded(key.text()) == "all" && may_be_group(key);
  }

  bool means_list(const Key& key) const {
    if (!contains(key.text(), ",") || !may_be_group(key) || !loosely(key.text()).empty())
      return false;
    return !may_add_ || key.mode == Mode::edit || key.mode == Mode::optional ||
           std::ranges::any_of(split(key.text(), ","),
                               [&](std::string_view part) { return !loosely(part).empty(); });
  }

  void take_all(const Key& key, const Setting& outer) {
    binding_.expand(weight_of(key.member.value) * known_.entries().size(), key.member.key);
    for (const Entry& entry : known_.entries()) give(entry.id, key, outer, Reach::all);
  }

  void take_list(const Key& key, const Setting& outer) {
    const std::vector<std::string_view> pieces = split(key.text(), ",");
    binding_.expand(weight_of(key.member.value) * pieces.size(), key.member.key);
    for (const std::string_view piece : pieces) {
      const std::string_view part = trimmed(piece);
      if (part.empty()) continue;
      const Node name =
          Node(Form::plain, place_within(key.member.key.place(), key.text(), part), part)
              .in(Syntax::yaml);
      const auto id = resolve(key, name);
      if (id && known_.find(*id)) {
        binding_.resolve(name, key.member.value, at_ / *id);
        give(*id, key, outer, Reach::list);
      } else if (id && key.mode != Mode::optional) {
        refuse_unknown_entry(binding_, known_, {name, key.member.value}, at_, "");
      }
    }
  }

  Ids loosely(std::string_view key) const {
    return binding_.is_mod() ? binding_.earlier->names.matching(known_, key) : Ids();
  }

  // The id that a name stands for, which is the name itself if it is no known entry's.
  std::optional<std::string_view> resolve(const Key& key, const Node& name) const {
    const std::string_view text = name.text();
    if (known_.find(text)) return text;
    if (binding_.game.is_comment(text) && key.directives.mode != Mode::add) return std::nullopt;
    const Ids matches = key.is_new ? Ids() : loosely(text);
    if (matches.empty() && collection_.key.type->kind != Kind::text) return numbered(name);
    if (matches.empty()) return text;
    if (matches.size() > 1) {
      binding_.fault(codes::ambiguous_name, name, at_ / text,
                     compose("{} could be {} or {} in {}; write the id", describe(name), matches[0],
                             matches[1], at_.name()));
      return std::nullopt;
    }
    tolerate_spelling(binding_, name, at_ / matches.front());
    const bool could_be_new = may_add_ && key.mode == Mode::unstated && text == key.text() &&
                              !key.member.value.is_null() &&
                              !builds_on_old(*collection_.element, key.member.value);
    if (could_be_new && name.is_yaml())
      doubt_loose_key(binding_, known_, name, at_ / matches.front());
    return matches.front();
  }

  // A number has one id, however it is written: 0x10 and 16 are one entry.
  std::optional<std::string_view> numbered(const Node& name) const {
    const Field& key = collection_.key;
    const Value value = bind_scalar(binding_, {key, *key.type, absent_value}, name.in(Syntax::yaml),
                                    at_ / name.text());
    return value ? std::optional(binding_.keep(id_of(value))) : std::nullopt;
  }

  void give(std::string_view id, const Key& key, const Setting& outer, Reach reach) {
    const auto [slot, is_new] = slots_.emplace(id, by_entry_.size());
    if (is_new) by_entry_.push_back({id, {}});
    EntrySettings& entry = by_entry_[slot->second];
    const Node first_key = is_new ? key.member.key : entry.settings.back().key;
    entry.settings.push_back(outer.for_entry(key.member, reach));
    if (reach == Reach::alone && outer.default_mode != Mode::unstated)
      entry.default_mode = outer.default_mode;
    if (reach == Reach::all) return;
    // Several parts of a mod may write one entry, but must agree on what it is.
    Directives& all = entry.directives;
    const Directives& own = key.directives;
    if ((own.from && all.from) ||
        (own.mode != Mode::unstated && all.mode != Mode::unstated && own.mode != all.mode)) {
      refuse_repeat(binding_, key.member.key, first_key, at_ / id / (own.from ? "$from" : "$mode"));
    }
    if (own.mode != Mode::unstated) all.mode = own.mode;
    if (own.from) all.from = own.from;
    all.is_template = all.is_template || own.is_template;
  }

  const Binding& binding_;
  const Type& collection_;
  const Value& known_;
  bool may_add_;
  const Trail& at_;
  std::vector<EntrySettings> by_entry_;
  std::unordered_map<std::string_view, std::size_t> slots_;
};

}  // namespace

std::vector<EntrySettings> settings_by_entry(const Binding& binding, const Type& collection,
                                             const Value& known, bool may_add,
                                             std::span<const Setting> settings, const Trail& at) {
  EntryKeys keys(binding, collection, known, may_add, at);
  for (const Setting& setting : settings) keys.take(setting);
  return keys.result();
}

}  // namespace rulepack::compiler
