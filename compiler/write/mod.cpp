#include "compiler/write/mod.h"

#include "compiler/bind/values.h"
#include "compiler/merge/apply.h"

namespace rulepack::compiler {
namespace {

class ModWriter {
 public:
  ModWriter(const Game& game, const Value& before, ModStyle style)
      : game_(game), before_(before), style_(style) {}

  void write(std::span<const Edit> edits, Json& mod) {
    while (!edits.empty()) {
      const Path& path = edits.front().path;
      const auto end =
          std::ranges::find_if(edits, [&](const Edit& edit) { return edit.path != path; });
      Json& json = open(mod, path);
      json = json_of_edits({edits.begin(), end});
      edits = {end, edits.end()};
    }
  }

 private:
  // The collection that the first `length` steps are an entry of, if they are one.
  std::optional<Slot> collection_of(const Path& path, std::size_t length) const {
    const auto slot = slot_at(before_.type(), std::span(path).first(length - 1));
    return slot && slot->type->kind == Kind::collection ? slot : std::nullopt;
  }

  // The member for that path, with the objects on the way to it.
  Json& open(Json& mod, const Path& path) const {
    Json* object = &mod;
    for (std::size_t length = 1; length <= path.size(); ++length) {
      auto& members = object->get_ref<Json::object_t&>();
      if (!members.empty() && members.back().first == path[length - 1]) {
        object = &members.back().second;
        continue;
      }
      object = &append_member(*object, path[length - 1], Json::object());
      const auto collection = length < path.size() ? collection_of(path, length) : std::nullopt;
      if (collection && collection->field->mods == ModPolicy::replace &&
          collection->type->element->kind == Kind::table)
        (*object)["$mode"] = "edit";
    }
    return *object;
  }

  Json complete(const Value& value) const {
    if (!value || value.type().is_scalar() || value.kind() == Kind::text) return to_json(value);
    Json json = value.kind() == Kind::list ? Json::array() : Json::object();
    for (const Value& item : value.items()) json.push_back(complete(item));
    for (const Entry& entry : value.entries()) append_member(json, entry.id, complete(entry.value));
    for (const Field& field : value.type().fields) {
      const Value& inner = value.fields()[field.index];
      const bool says_something = field.position ? style_.with_positions || inner.is_written()
                                                 : inner != field.fallback || is_needed(field);
      if (inner && says_something && !field.fixed) append_member(json, field.name, complete(inner));
    }
    return json;
  }

  // They all have one path.
  Json json_of_edits(std::span<const Edit> edits) {
    const Edit& last = edits.back();
    if (last.operation == Operation::copy && !last.value) return {{"$from", last.parent}};
    const bool is_operation =
        last.operation == Operation::add || last.operation == Operation::take_out;
    if (is_operation && style_.keeps_operations &&
        (edits.size() == 1 || (edits.size() == 2 && edits[0].operation == Operation::take_out &&
                               last.operation == Operation::add))) {
      Json operations = Json::object();
      for (const Edit& edit : edits)
        operations[edit.operation == Operation::add ? "add" : "remove"] = complete(edit.value);
      return operations;
    }
    const Value& old = value_at(before_, last.path);
    Value value = old;
    for (const Edit& edit : edits) value = result_of(edit, value);
    const auto collection = collection_of(last.path, last.path.size());
    // Every policy allows an empty list, and only some allow null.
    if (!value)
      return !collection && slot_at(before_.type(), last.path)->type->kind == Kind::list
                 ? Json::array()
                 : Json();
    const std::string_view mode = collection ? mode_for(last, *collection) : "";
    if (mode.empty()) return complete(value);
    Json entry = {{"$mode", mode}};
    entry.update(value.kind() == Kind::table ? complete(value) : Json{{"value", complete(value)}});
    return entry;
  }

  std::string_view mode_for(const Edit& edit, const Slot& collection) {
    const Value& known = value_at(before_, std::span(edit.path).first(edit.path.size() - 1));
    const std::string& id = edit.path.back();
    const Kind kind = collection.type->element->kind;
    if (kind == Kind::collection) return "";
    if (known.find(id)) {
      const bool replaces_anyway = collection.field->mods == ModPolicy::replace && !style_.is_yaml;
      return kind == Kind::table && !replaces_anyway ? "replace" : "";
    }
    const bool means_others = !names_.matching(known, id).empty() || game_.is_comment(id) ||
                              (style_.is_yaml && (folded(id) == "all" || contains(id, ",")));
    const bool is_in_doubt =
        (edit.starts_afresh || style_.is_yaml) && !names_.near_id(known, id).empty();
    return means_others || is_in_doubt ? "new" : "";
  }

  const Game& game_;
  const Value& before_;
  ModStyle style_;
  Names names_;
};

void add_relations(const Mod& mod, Json& json) {
  if (!mod.title.id.empty()) json["$id"] = mod.title.id;
  if (!mod.title.version.empty()) json["$version"] = mod.title.version;
  for (const ModName& name : mod.relations.after) json["$after"].push_back(name.id);
  for (const ModName& name : mod.relations.conflicts)
    json["$conflicts"].push_back(name.versions.empty() ? Json(name.id)
                                                       : Json{{name.id, name.versions}});
  if (!mod.allowed.empty()) json["$allow"] = mod.allowed;
}

}  // namespace

Json mod_json(const Game& game, const Schema& schema, const Value& before, const Mod& mod,
              ModStyle style) {
  Json json = {{"format", schema.mod_format()}, {"name", mod.title.name}};
  if (!mod.title.author.empty()) json["author"] = mod.title.author;
  if (!mod.title.description.empty()) json["description"] = mod.title.description;
  const bool must_be_plain = game.reads_json && !style.is_yaml;
  if (!must_be_plain) add_relations(mod, json);
  style.keeps_operations = style.keeps_operations && !must_be_plain;
  ModWriter(game, before, style).write(mod.edits, json);
  return json;
}

}  // namespace rulepack::compiler
