#include "compiler/workbench/form.h"

#include "compiler/export/digest.h"
#include "compiler/export/starter.h"
#include "compiler/export/yaml.h"
#include "compiler/language/permissions.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// A page could not draw more in good time.
constexpr std::size_t most_parts = 1000;
constexpr std::size_t most_mentions = 300;

// A value as it would be typed, or in brief if it has parts.
std::string typed_form(const Value& value) {
  if (!value) return "";
  if (value.type().is_union) {
    for (const Field& member : value.type().fields) {
      if (value.fields()[member.index]) return member.name;
    }
  }
  const Json json = to_mod_json(value);
  if (value.type().is_json) return yaml_inline(json);
  if (json.is_structured()) return shortened(yaml_inline(json), 200);
  return json.is_string() ? json.get<std::string>() : json_of(value);
}

// One value of the form, with what a mod may do to it.
struct Part {
  Position at;
  const Value& before;
  std::string label;
  bool is_locked = false;
  bool can_remove = false;
  bool is_whole = false;  // It lies in a list or a new entry, which the mod writes whole.
};

class FormWriter {
 public:
  explicit FormWriter(const Draft& draft) : draft_(draft) {}

  Json write(const Part& part, const Trail& trail) const {
    const Position& at = part.at;
    const Value& value = *at.old;
    const bool is_field = at.type == at.field->type;
    Json json = {{"path", json_of_path(trail.path())},
                 {"label", part.label},
                 {"control", control_for(*at.field, *at.type)},
                 {"help", is_field ? at.field->help : ""},
                 {"expects", describe_field(*at.field, *at.type, at.bounds)},
                 {"text", typed_form(value)},
                 {"isSet", static_cast<bool>(value)},
                 {"isLocked", part.is_locked},
                 {"canRemove", part.can_remove && !part.is_locked && value},
                 {"canAdd", !part.is_locked && can_add(part)},
                 {"choices", choices_of(at.type->is_flags ? *at.type->element : *at.type)},
                 {"ref", at.type->kind == Kind::collection ? at.type->key.ref : at.field->ref},
                 {"extensions", at.field->extensions},
                 {"translation", draft_.translation_of(*at.field, value, trail)},
                 {"parts", parts_of(part, trail)}};
    if (!part.is_whole && value != part.before) json["was"] = typed_form(part.before);
    if (at.type->kind == Kind::list) {
      json["item"] = {{"control", control_for(*at.field, *at.type->element)},
                      {"choices", choices_of(*at.type->element)}};
    }
    const std::size_t count = value.items().size() + value.entries().size();
    json["unshown"] = count - std::min(count, most_parts);
    return json;
  }

 private:
  static bool can_add(const Part& part) {
    const Position& at = part.at;
    if (at.type->kind == Kind::collection) return may_add(at) || part.is_whole;
    if (at.type->kind == Kind::list)
      return at.type->length == 0 && at.old->items().size() < at.field->max_items;
    return at.type->kind == Kind::table && !*at.old;
  }

  Json parts_of(const Part& part, const Trail& trail) const {
    const Position& at = part.at;
    const Value& value = *at.old;
    Json parts = Json::array();
    for (std::size_t i = 0; i < std::min(value.items().size(), most_parts); ++i) {
      const bool can_remove = at.type->length == 0 && value.items().size() > at.field->min_items;
      parts.push_back(
          write({position_of_item(at, i), absent_value, formatted("{} {}", part.label, i + 1),
                 part.is_locked, can_remove, true},
                trail[i]));
    }
    for (const auto& [id, entry] : value.entries()) {
      if (parts.size() == most_parts) break;
      parts.push_back(write({at.of_entry(entry), part.before.find(id), std::string(id),
                             part.is_locked, can_add(part), part.is_whole},
                            trail / id));
    }
    for (const Field& field :
         value.kind() == Kind::table ? std::span(at.type->fields) : std::span<const Field>()) {
      const Position inside = at.of_field(field);
      if (field.position || (field.is_in_root && field.type->kind == Kind::collection) ||
          (!*inside.old && (at.type->is_union || !is_available(at, field))))
        continue;
      parts.push_back(write({inside, part.before.find(field.name), label_for(field.name),
                             part.is_locked || !may_set(at, field) || is_part_of_id(at, field),
                             is_removable(at, field), part.is_whole},
                            trail / field.name));
    }
    return parts;
  }

  const Draft& draft_;
};

class MentionFinder {
 public:
  MentionFinder(const GameRules& rules, const Path& entry)
      : rules_(rules), collection_(entry.front().key), id_(entry.back().key) {}

  bool is_mentioned_in(const Field& field, const Value& value) const {
    const auto in_item = [&](const Value& item) { return is_mentioned_in(field, item); };
    const auto in_entry = [&](const Entry& entry) {
      return (value.type().key.ref == collection_ && entry.id == id_) ||
             is_mentioned_in(value.type().bare ? *value.type().bare : field, entry.value);
    };
    const auto in_field = [&](const Field& inner) {
      return is_mentioned_in(inner, value.fields()[inner.index]);
    };
    switch (value.kind()) {
      case Kind::absent: return false;
      case Kind::list: return std::ranges::any_of(value.items(), in_item);
      case Kind::collection: return std::ranges::any_of(value.entries(), in_entry);
      case Kind::table: return std::ranges::any_of(value.type().fields, in_field);
      default: break;
    }
    if (!field.ref.empty())
      return field.ref == collection_ && value != field.default_value && id_of(value) == id_;
    // A game may also name entries inside its texts.
    const std::string_view text = value.text();
    const std::size_t found = field.cosmetic || text == id_ ? npos : text.find(id_);
    return found != npos && rules_.name_at(text, found) == id_;
  }

 private:
  const GameRules& rules_;
  const std::string& collection_;
  const std::string& id_;
};

}  // namespace

std::string_view control_for(const Field& field, const Type& type) {
  if (type.is_json) return "json";
  if (type.is_number()) return "number";
  if (type.is_scalar()) return "choice";
  if (type.kind == Kind::text) return field.mark == Mark::file ? "file" : "text";
  if (type.kind == Kind::list) return type.is_flags ? "flags" : "list";
  if (type.kind == Kind::collection) return "collection";
  return type.is_union ? "union" : "table";
}

Json choices_of(const Type& type) {
  Json choices = type.kind == Kind::boolean ? Json::array({"true", "false"}) : Json::array();
  for (const Enumerator& each : type.enumerators) choices.push_back(each.name);
  for (const Field& member : type.fields) {
    if (type.is_union) choices.push_back(member.name);
  }
  return choices;
}

Json form_json(const Draft& draft, const Path& path) {
  const Position at = draft.position_at(path);
  const Value& before = value_at(draft.before(), path);
  const Trail top;
  if (path.empty()) return FormWriter(draft).write({at, before, "General"}, top);
  const Trail collection = top / path.front().key;
  return FormWriter(draft).write({at, before, std::string(name_or_id(path.back().key, *at.old)),
                                  false, may_add(draft.position_at(parent_of(path))), !before},
                                 collection / path.back().key);
}

Json mentions_json(const Draft& draft, const Path& entry) {
  const MentionFinder finder(*draft.baseline().game.rules, entry);
  const Value& rules = draft.after();
  Json mentions = Json::array();
  const auto note = [&](const Path& owner, const Field& field, const Value& value) {
    if (mentions.size() < most_mentions && owner != entry && finder.is_mentioned_in(field, value))
      mentions.push_back({{"path", json_of_path(owner)}, {"label", label_for(field.name)}});
  };
  for (const Field& section : rules.type().fields) {
    const Value& value = rules.fields()[section.index];
    if (section.type->kind != Kind::collection) note({}, section, value);
    for (const auto& [id, each] : value.entries()) {
      if (!finder.is_mentioned_in(entry_field(section), each)) continue;
      if (section.type->bare) note({section.name, id}, *section.type->bare, each);
      for (const Field& field : section.type->bare ? std::span<const Field>() : each.type().fields)
        note({section.name, id}, field, each.fields()[field.index]);
    }
  }
  return mentions;
}

}  // namespace rulepack::compiler
