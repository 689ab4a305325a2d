// The keys of a collection: ids and display names, and in YAML lists of them and `all`.
#include <unordered_map>

#include "compiler/bind/key_faults.h"
#include "compiler/bind/keys.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

class EntryKeys {
 public:
  EntryKeys(const Binding& binding, const Value& known, bool may_add, const Trail& at)
      : binding_(binding), known_(known), may_add_(may_add), at_(at) {}

  void take(const Setting& outer) {
    if (!holds_members(binding_, outer.value, at_, "an object from ids to entries")) return;
    std::unordered_map<std::string_view, const Node*> seen;
    const Node* seen_all = nullptr;
    for (const Member& member : outer.value.members()) {
      if (means_all(member.key.text())) {
        if (const Node* first = std::exchange(seen_all, &member.key)) {
          refuse_repeat(binding_, member.key, *first, at_ / "all");
          continue;
        }
        for (const Entry& entry : known_.entries())
          give(entry.id, outer.for_entry(member, Reach::all));
      } else if (means_list(member.key.text())) {
        take_list(member, outer.for_entry(member, Reach::list));
      } else if (const auto id = resolve(member, member.key, may_add_)) {
        binding_.resolve(member.key, member.value, at_ / *id);
        const auto [first, is_new] = seen.emplace(*id, &member.key);
        is_new ? give(*id, outer.for_entry(member, Reach::alone))
               : refuse_repeat(binding_, member.key, *first->second, at_ / *id);
      }
    }
  }

  std::vector<EntrySettings> result() { return std::move(by_entry_); }

 private:
  using Ids = std::vector<std::string_view>;

  bool has_groups() const { return binding_.is_yaml() && !known_.entries().empty(); }

  bool means_all(std::string_view key) const {
    return has_groups() && key.size() == 3 && folded(key) == "all" && !known_[key];
  }

  bool means_list(std::string_view key) {
    if (!has_groups() || !contains(key, ",") || known_[key] || !loosely(key).empty()) return false;
    return !may_add_ || std::ranges::any_of(split(key, ","), [&](std::string_view part) {
      return !loosely(part).empty();
    });
  }

  void take_list(const Member& member, const Setting& setting) {
    const std::string_view list = member.key.text();
    for (const std::string_view piece : split(list, ",")) {
      const std::string_view part = trimmed(piece);
      if (part.empty()) continue;
      const Node key(Form::plain, place_within(member.key.place(), list, part), part);
      if (const auto id = resolve(member, key, false)) {
        binding_.resolve(key, member.value, at_ / *id);
        give(*id, setting);
      }
    }
  }

  Ids loosely(std::string_view key) const {
    return binding_.is_mod() ? binding_.earlier->names.matching(known_, key) : Ids();
  }

  std::optional<std::string_view> resolve(const Member& member, const Node& key, bool may_add) {
    const std::string_view text = key.text();
    if (known_[text]) return text;
    if (binding_.game.is_comment(text)) return std::nullopt;
    const Ids matches = loosely(text);
    if (matches.size() == 1) {
      tolerate_spelling(binding_, key, at_ / matches.front());
      return matches.front();
    }
    if (matches.size() > 1) {
      binding_.fault(codes::ambiguous_name, key, at_ / text,
                     compose("{} could be {} or {} in {}; write the id", describe(key), matches[0],
                             matches[1], at_.name()));
    } else if (!may_add || member.value.is_null()) {
      refuse_unknown(member, key);
    } else if (text.empty() || text.find('\0') != npos) {
      binding_.fault(codes::bad_id, key, at_ / text,
                     compose("an id in {} cannot be empty or hold a zero byte", at_.name()));
    } else {
      return text;
    }
    return std::nullopt;
  }

  void refuse_unknown(const Member& member, const Node& key) {
    Speller& speller = binding_.report.speller();
    std::string nearest = speller.nearest(key.text(), known_.entries(), &Entry::id);
    if (nearest.empty()) {
      const std::string name =
          speller.nearest(key.text(), known_.entries(),
                          [](const Entry& entry) { return display_name_of(entry.value); });
      if (!name.empty() && !loosely(name).empty()) nearest = loosely(name).front();
    }
    std::string cure(yaml_cause(binding_, member));
    if (!binding_.is_yaml() && (key.text() == "all" || contains(key.text(), ",")))
      cure = "; only a YAML mod can name several entries at once";
    if (const Field* home = collection_with(key.text()))
      cure = compose("; it belongs under {}", home->name);
    if (!cure.empty()) nearest.clear();
    if (cure.empty())
      cure = !nearest.empty() || may_add_
                 ? did_you_mean(nearest)
                 : ", and a mod cannot add one; `rulepack new` lists them all";
    binding_.fault(codes::unknown_entry, key, at_ / key.text(),
                   compose("{} has no entry {}{}", at_.name(), describe(key), cure),
                   respelling(key, nearest));
  }

  // Another collection of the root that has this id.
  const Field* collection_with(std::string_view id) const {
    if (!binding_.is_mod() || at_.depth() != 1) return nullptr;
    for (const Field& field : binding_.earlier->rules.type().fields) {
      if (field.type->kind == Kind::collection && binding_.earlier->rules.fields()[field.index][id])
        return &field;
    }
    return nullptr;
  }

  void give(std::string_view id, const Setting& setting) {
    const auto [slot, is_new] = slots_.emplace(id, by_entry_.size());
    if (is_new) by_entry_.push_back({id, {}});
    by_entry_[slot->second].settings.push_back(setting);
  }

  const Binding& binding_;
  const Value& known_;
  bool may_add_;
  const Trail& at_;
  std::vector<EntrySettings> by_entry_;
  std::unordered_map<std::string_view, std::size_t> slots_;
};

}  // namespace

std::vector<EntrySettings> settings_by_entry(const Binding& binding, const Value& known,
                                             bool may_add, std::span<const Setting> settings,
                                             const Trail& at) {
  EntryKeys keys(binding, known, may_add, at);
  for (const Setting& setting : settings) keys.take(setting);
  return keys.result();
}

}  // namespace rulepack::compiler
