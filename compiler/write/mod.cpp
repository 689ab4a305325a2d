#include "compiler/write/mod.h"

#include "compiler/bind/values.h"

namespace rulepack::compiler {
namespace {

Json whole(const Value& value, bool with_positions) {
  if (!value || value.type().is_scalar() || value.kind() == Kind::text) return to_json(value);
  Json json = value.kind() == Kind::list ? Json::array() : Json::object();
  for (const Value& item : value.items()) json.push_back(whole(item, with_positions));
  for (const Entry& entry : value.entries())
    append_member(json, entry.id, whole(entry.value, with_positions));
  for (const Field& field : value.type().fields) {
    const Value& inner = value.fields()[field.index];
    const bool says_something = field.position ? with_positions || inner.is_written()
                                               : inner != field.fallback || is_needed(field);
    if (inner && says_something && !field.fixed)
      append_member(json, field.name, whole(inner, with_positions));
  }
  return json;
}

}  // namespace

Json mod_json(const Schema& schema, const Title& title, std::span<const Edit> edits,
              bool with_positions) {
  Json mod = {{"format", schema.mod_format()}, {"name", title.name}};
  if (!title.author.empty()) mod["author"] = title.author;
  if (!title.description.empty()) mod["description"] = title.description;
  for (const Edit& edit : edits) {
    Json* object = &mod;
    for (const std::string& key : edit.path) {
      auto& members = object->get_ref<Json::object_t&>();
      object = !members.empty() && members.back().first == key
                   ? &members.back().second
                   : &append_member(*object, key, Json::object());
    }
    // Every policy allows an empty list, and only some allow null.
    const auto slot = slot_at(*schema.root, edit.path);
    const bool empties_list = !edit.value && slot && slot->type->kind == Kind::list &&
                              slot->field->name == edit.path.back();
    *object = empties_list ? Json::array() : whole(edit.value, with_positions);
  }
  return mod;
}

}  // namespace rulepack::compiler
