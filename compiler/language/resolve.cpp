#include "compiler/language/resolve.h"

#include "compiler/language/field_names.h"
#include "compiler/language/former_ids.h"
#include "compiler/language/permissions.h"
#include "compiler/language/short_forms.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

using KeyKind = Meaning::Kind;

Meaning as_directive(const Directive* directive) {
  return {.kind = directive ? KeyKind::directive : KeyKind::unknown, .directive = directive};
}

Meaning resolve_lifted(const Type& table, const Node& key) {
  Meaning meaning;
  for (const Field& home : table.fields) {
    const Field* inner =
        home.type->kind == Kind::table ? field_named(*home.type, key.text()) : nullptr;
    if (!inner) continue;
    meaning.field = &home;
    meaning.inner = inner;
    meaning.candidates.push_back(home.name);
  }
  if (meaning.candidates.size() > 1) meaning.kind = KeyKind::ambiguous;
  if (meaning.candidates.size() == 1 && dialect_of(key).lifts_fields)
    meaning.kind = KeyKind::lifted_field;
  return meaning;
}

Meaning resolve_in_table(const Position& at, const Node& key, const Node& object) {
  const std::string_view text = key.text();
  const Type& table = *at.type;
  // A directive beats a field, so `name` at the top of a mod is its title in any game.
  if (at.collection ? is_reserved(text) : at.scopes != 0) {
    if (const Directive* directive = find_directive(text, at.scopes))
      return as_directive(directive);
  }
  if (const Field* field = field_named(table, text)) {
    const Member* tag = field->type->is_union ? union_tag_of(*field, object) : nullptr;
    const auto member = tag ? member_named_by(*field->type, tag->value) : std::nullopt;
    const bool differs = field->name != text;
    return {.kind = KeyKind::field,
            .field = field,
            .inner = member ? field_named(*field->type, *member) : nullptr,
            .is_loose = differs && !is_other_name(*field, text),
            .is_former = differs && is_former_name(*field, text)};
  }
  if (text.ends_with(tag_suffix)) {
    const std::string_view name = text.substr(0, text.size() - tag_suffix.size());
    const Field* field = table.successor_of(name);
    if (field && field->type->holds_unions())
      return {.kind = KeyKind::union_tag, .field = field, .is_former = name != field->name};
  }
  if (at.game->is_comment(text)) return {KeyKind::comment};
  if (at.collection && names_key(*at.collection, text))
    return {.kind = KeyKind::own_id, .is_former = is_former_name(at.collection->key, text)};
  return resolve_lifted(table, key);
}

std::vector<std::string_view> loose_matches(const Position& collection, std::string_view key) {
  return collection.names ? collection.names->matching(*collection.old, key)
                          : std::vector<std::string_view>();
}

// An entry that is declared new may take a former id for itself.
bool takes_id(const Position& collection, const Node& entry) {
  return !entry.is_null() &&
         declared_mode(collection, directives_of(*collection.type, entry)) == Mode::new_entry;
}

// Such an entry's key is an id as it is written, and stands for no other entry.
bool is_declared_new(const Position& collection, const Node& entry) {
  const EntryDirectives own = directives_of(*collection.type, entry);
  return (own.mode == Mode::unstated && own.from) || takes_id(collection, entry);
}

// An earlier mod may have removed the entry that a former id leads to.
Meaning as_renamed(const Position& collection, const CurrentId& current) {
  return {.kind = collection.old->find(current.id) ? KeyKind::entry : KeyKind::new_entry,
          .id = current.id,
          .is_former = true,
          .rename = current.rename};
}

// In a collection that takes new entries, "Rome, Italy" is a new id unless a part of it is known.
bool is_list_of_names(const Position& collection, const Member& member) {
  const std::string_view key = member.key.text();
  const auto is_known = [&](std::string_view name) {
    return !loose_matches(collection, name).empty() || current_id(collection, name).has_value();
  };
  if (is_known(key)) return false;
  const Mode mode = declared_mode(collection, directives_of(*collection.type, member.value));
  return !may_add(collection) || mode == Mode::edit || mode == Mode::optional ||
         std::ranges::any_of(names_in(key), is_known);
}

Meaning resolve_in_collection(const Position& at, const Member& member) {
  const std::string_view key = member.key.text();
  // No entry can have a condition, so with one, `all` has this meaning in JSON too.
  if (at.is_in_mod() && key == directives::all.name && has_condition(*at.type, member.value))
    return as_directive(&directives::all);
  if (dialect_of(member.key).has_groups && is_group_key(at, member)) {
    if (folded(key) == directives::all.name) return as_directive(&directives::all);
    return {KeyKind::entry_list};
  }
  return resolve_entry(at, member);
}

// A number has one id however it is written, so 0x10 and 16.0 both name the entry 16.
const Entry* entry_numbered(const Position& collection, std::string_view key) {
  const Type& type = *collection.type->key.type;
  if (type.kind == Kind::text) return nullptr;
  Value number = value_of(type, Integer::parse(key));
  if (const auto decimal = type.is_number() ? number_as(type, key) : std::nullopt;
      !number && decimal && type.range.contains(*decimal))
    number = Value::of_number(type, *decimal);
  return number ? collection.old->entries().find(id_of(number)) : nullptr;
}

}  // namespace

Meaning resolve(const Position& at, const Member& member, const Node& object) {
  switch (at.type->kind) {
    case Kind::table: return resolve_in_table(at, member.key, object);
    case Kind::collection: return resolve_in_collection(at, member);
    case Kind::list:
      return as_directive(find_directive(member.key.text(), at.scopes | scope::list));
    default: return as_directive(find_directive(member.key.text(), at.scopes));
  }
}

Meaning resolve(const Position& at, std::string_view key, Syntax syntax) {
  return resolve(at, {Node(Form::plain, {}, key).in(syntax), {}});
}

Meaning resolve_entry(const Position& collection, const Member& member) {
  const std::string_view key = member.key.text();
  if (collection.old->find(key)) return {.kind = KeyKind::entry, .id = key};
  if (collection.game->is_comment(key) &&
      directives_of(*collection.type, member.value).mode != Mode::new_entry)
    return {KeyKind::comment};
  if (const auto id = current_id(collection, key);
      id && !(id->is_own && takes_id(collection, member.value)))
    return as_renamed(collection, *id);
  if (!*collection.old) return {.kind = KeyKind::new_entry, .id = key};
  const auto ids = is_declared_new(collection, member.value) ? std::vector<std::string_view>()
                                                             : loose_matches(collection, key);
  if (ids.size() > 1) return {.kind = KeyKind::ambiguous, .candidates = {ids.begin(), ids.end()}};
  if (ids.size() == 1) return {.kind = KeyKind::entry, .id = ids.front(), .is_loose = true};
  if (const Entry* entry = entry_numbered(collection, trimmed(key)))
    return {.kind = KeyKind::entry, .id = entry->id};
  if (const auto id = current_id(collection, key, LetterCase::any);
      id && !is_declared_new(collection, member.value))
    return as_renamed(collection, *id);
  return {.kind = KeyKind::new_entry, .id = key};
}

bool is_group_key(const Position& collection, const Member& member) {
  const std::string_view key = member.key.text();
  const bool is_all = folded(key) == directives::all.name;
  return (is_all || contains(key, ",")) && !collection.old->entries().empty() &&
         !collection.old->find(key) && !is_declared_new(collection, member.value) &&
         (is_all || is_list_of_names(collection, member));
}

std::vector<std::string_view> names_in(std::string_view key) {
  std::vector<std::string_view> names = split(key, ",");
  std::ranges::transform(names, names.begin(), trimmed);
  std::erase(names, "");
  return names;
}

std::optional<Position> enter(const Position& at, const Meaning& meaning, const Node& value,
                              Path& path) {
  if (meaning.is_field()) {
    Position inside = at.of_field(*meaning.field);
    path.emplace_back(meaning.field->name);
    if (!meaning.inner) return inside;
    path.emplace_back(meaning.inner->name);
    return inside.of_field(*meaning.inner);
  }
  if (meaning.is_entry()) {
    path.emplace_back(meaning.id);
    // A copy starts from the values of its parent.
    const Node* from = directives_of(*at.type, value).from;
    return at.of_entry(at.old->find(from ? resolve_entry(at, {*from, {}}).id : meaning.id));
  }
  if (meaning.directive == &directives::all) {
    path.emplace_back(directives::all.name);
    return at.of_choice();
  }
  if (!meaning.directive || meaning.directive->takes != Directive::Takes::changes)
    return std::nullopt;
  // What is left is a list operation, or the rules of a document. Both stay on the same value.
  Position same = at;
  same.scopes = 0;
  return same;
}

std::vector<KnownKey> keys_at(const Position& at, Syntax syntax) {
  std::vector<KnownKey> keys;
  const auto offer = [&](std::string_view name, KeyKind kind) {
    if (Meaning meaning = resolve(at, name, syntax); meaning.kind == kind)
      keys.push_back({name, std::move(meaning)});
  };
  for (const Field& field : at.type->fields) {
    if (may_set(at, field)) offer(field.name, KeyKind::field);
  }
  for (const Field& home : at.type->fields) {
    for (const Field& field : home.type->fields) {
      if (may_set(at, home) && may_set(at.of_field(home), field))
        offer(field.name, KeyKind::lifted_field);
    }
  }
  Scopes scopes = at.scopes | scope::collection | scope::list;
  if (!may_add(at)) scopes &= ~scope::extensible_entry;
  for (const Directive* directive : directives_in(scopes)) {
    if (game_has_directive(*at.game, *directive) &&
        (directive->is_plain() || !at.is_in_mod() || !is_read_by_game(*at.game, syntax)))
      offer(directive->name, KeyKind::directive);
  }
  return keys;
}

const Member* union_tag_of(const Field& field, const Node& object) {
  if (!field.type->holds_unions()) return nullptr;
  for (const std::string& former : field.was) {
    if (const Member* tag = object.member(tag_name(former))) return tag;
  }
  return object.member(tag_name(field.name));
}

// A tag is a member's name, perhaps after the union's own name, or else the member's number.
std::optional<std::string_view> member_named_by(const Type& type, const Node& tag) {
  const std::string_view name = tag.text().substr(tag.text().rfind('.') + 1);
  if (is_one_of(name, {"NONE", "0"})) return std::nullopt;
  for (const Field& member : type.fields) {
    if (name == std::to_string(member.slot)) return member.name;
  }
  return name;
}

std::optional<bool> boolean_in(const Node& node) {
  const std::string word = folded(trimmed(node.text()));
  const bool has_words = dialect_of(node).has_switch_words;
  if (word == "true" || (has_words && is_one_of(word, {"yes", "on"}))) return true;
  if (word == "false" || (has_words && is_one_of(word, {"no", "off"}))) return false;
  return std::nullopt;
}

bool is_relative(const Type& type, const Node& node) {
  return type.is_number() && is_one_of(trimmed(node.text()).substr(0, 2), {"+=", "-="});
}

bool builds_on_old(const Position& at, const Node& node) {
  if (at.type->kind == Kind::list) return node.is_object() && !is_list_of_one(at, node);
  if (at.type->is_scalar() || at.type->kind == Kind::text) return is_relative(*at.type, node);
  const auto in_full =
      at.type->kind == Kind::table ? members_in_short_form(at, node) : std::nullopt;
  return std::ranges::any_of(in_full ? *in_full : node.members(), [&](const Member& member) {
    if (at.type->kind == Kind::collection)
      return !directives_of(*at.type, member.value).from &&
             builds_on_old(at.of_entry(), member.value);
    Path unused;
    const auto inside = enter(at, resolve(at, member, node), member.value, unused);
    return inside && builds_on_old(*inside, member.value);
  });
}

}  // namespace rulepack::compiler
