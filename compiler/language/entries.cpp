#include "compiler/language/entries.h"

#include "compiler/language/former_ids.h"
#include "compiler/language/permissions.h"
#include "compiler/language/resolve.h"

namespace rulepack::compiler {

EntryDirectives directives_of(const Type& collection, const Node& entry) {
  EntryDirectives own;
  const Kind kind = collection.element->kind;
  if (kind == Kind::collection) return own;  // Among ids, a key that begins with $ is an id.
  for (const auto& [key, value] : entry.members()) {
    if (key.text() == directives::mode.name) own.mode = mode_named(value.text());
    if (kind != Kind::table) continue;
    if (key.text() == directives::from.name && value.is_word()) own.from = &value;
    if (key.text() == directives::is_template.name)
      own.is_template = boolean_in(value).value_or(trimmed(value.text()) == "1");
  }
  return own;
}

Mode declared_mode(const Position& collection, const EntryDirectives& own) {
  if (own.mode != Mode::unstated) return own.mode;
  if (own.is_template) return Mode::new_entry;
  if (own.from) return collection.policy == ModPolicy::replace ? Mode::replace : Mode::new_entry;
  return collection.default_mode;
}

const Node& unwrapped(const Type& collection, const Node& entry) {
  const Kind kind = collection.element->kind;
  const Member* value = kind == Kind::table || kind == Kind::collection
                            ? nullptr
                            : entry.member(collection.bare->name);
  const auto is_wrapping = [&](const Member& each) {
    const std::string_view key = each.key.text();
    return &each == value || find_directive(key, scope::root_entry | scope::choice) ||
           (key == directives::mode.name && mode_named(each.value.text()) != Mode::unstated);
  };
  const bool is_wrapped =
      value && entry.members().size() > 1 && std::ranges::all_of(entry.members(), is_wrapping);
  return is_wrapped ? value->value : entry;
}

const Member* condition_of(const Type& collection, const Node& choice) {
  return collection.element->kind == Kind::collection ? nullptr
                                                      : choice.member(directives::where.name);
}

bool has_condition(const Type& collection, const Node& all) {
  return std::ranges::any_of(one_or_many(all), [&](const Node& choice) {
    return condition_of(collection, choice) != nullptr;
  });
}

std::span<const Node> choices_in(const Type& collection, const Node& all) {
  // A list may also be an entry's own value, or the short form of its one field.
  const Type& entry = *collection.element;
  const Field* only = entry.fields.size() == 1 && entry.fields.front().type->is_container()
                          ? entry.fields.data()
                          : nullptr;
  const auto has_fields = [&](const Node& item) {
    return entry.kind == Kind::table && item.is_object() && (!only || item.member(only->name));
  };
  const bool is_list_of_choices =
      has_condition(collection, all) ||
      (!all.items().empty() && std::ranges::all_of(all.items(), has_fields));
  return all.is_list() && is_list_of_choices ? all.items() : std::span(&all, 1);
}

Effect effect_of(const Position& collection, const EntryDirectives& own, Mode mode, bool exists) {
  const bool must_exist = mode == Mode::edit || mode == Mode::optional;
  if (must_exist && (own.from || own.is_template)) return Effect::contradiction;
  if (!exists && mode == Mode::optional) return Effect::skip;
  if (!exists) return must_exist || !may_add(collection) ? Effect::unknown_entry : Effect::create;
  if (mode == Mode::new_entry || own.is_template) return Effect::exists_already;
  if (mode == Mode::replace) return may_add(collection) ? Effect::replace : Effect::cannot_replace;
  return must_exist || collection.policy != ModPolicy::replace ? Effect::edit : Effect::replace;
}

Mode mode_needed(const Position& collection, std::string_view id, Effect wanted, Syntax syntax) {
  const Kind kind = collection.type->element->kind;
  if (kind == Kind::collection) return Mode::unstated;  // It has no place for a directive.
  const Effect by_default =
      effect_of(collection, {}, collection.default_mode, wanted != Effect::create);
  const bool is_doubted = dialect_of(syntax).doubts_entries;
  if (wanted == Effect::create) {
    const bool is_clear =
        by_default == wanted && !current_id(collection, id, LetterCase::any) &&
        resolve(collection, id, syntax).kind == Meaning::Kind::new_entry &&
        !(is_doubted &&
          (find_directive(id, scope::collection) || contains(id, ",") || looks_like_pattern(id) ||
           !collection.names->with_same_accents(*collection.old, id).empty() ||
           !collection.names->near_id(*collection.old, id).empty()));
    return is_clear ? Mode::unstated : Mode::new_entry;
  }
  // To edit a bare value is to replace it.
  if (kind != Kind::table)
    return by_default == Effect::exists_already ? Mode::edit : Mode::unstated;
  if (wanted == Effect::edit) return by_default == wanted ? Mode::unstated : Mode::edit;
  return by_default == wanted && !is_doubted ? Mode::unstated : Mode::replace;
}

bool sets_only_cosmetic(const Type& entry, const std::function<bool(const Field&)>& is_set) {
  bool sets_cosmetic = false;
  bool has_others = false;
  for (const Field& field : entry.fields) {
    if (field.position || !is_for_mods(field)) continue;
    if (!field.cosmetic && is_set(field)) return false;
    sets_cosmetic = sets_cosmetic || is_set(field);
    has_others = has_others || !field.cosmetic;
  }
  return sets_cosmetic && has_others;
}

}  // namespace rulepack::compiler
