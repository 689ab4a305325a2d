#include "compiler/export/mod.h"

#include "compiler/language/entries.h"
#include "compiler/language/permissions.h"
#include "compiler/merge/apply.h"

namespace rulepack::compiler {
namespace {

class ModWriter {
 public:
  ModWriter(const Game& game, const Value& before, const Renames& renames, ModStyle style)
      : names_(renames), root_(root_of_mod(game, before, names_)), style_(style) {}

  void write(std::span<const Edit> edits, Json& mod) {
    while (!edits.empty()) {
      const Path& path = edits.front().path;
      const auto end =
          std::ranges::find_if(edits, [&](const Edit& edit) { return edit.path != path; });
      write_edits({edits.begin(), end}, mod);
      edits = {end, edits.end()};
    }
  }

  // An entry that gains only a former id has no edit, and must be written all the same.
  void mention(const Rename& rename, Json& mod) const {
    const Position collection = root_.of_step(rename.collection).value();
    Json& entry = mod[rename.collection][rename.to];
    if (!entry.is_null()) return;
    const Value& old = collection.old->find(rename.to);
    entry = with_mode(mode_needed(collection, rename.to, Effect::edit, style_.syntax),
                      *collection.type, old.kind() == Kind::table ? Json::object() : complete(old));
  }

 private:
  // The edits all have one path. This makes the objects on the way to it.
  void write_edits(std::span<const Edit> edits, Json& mod) const {
    const Path& path = edits.front().path;
    Json* json = &mod;
    Position at = root_;
    std::optional<Position> collection;
    for (const PathStep& step : path) {
      collection = at.type->kind == Kind::collection ? std::optional(at) : std::nullopt;
      at = at.of_step(step).value();
      auto& members = json->get_ref<Json::object_t&>();
      const bool is_open = !members.empty() && members.back().first == step.key;
      json = is_open ? &members.back().second : &append_member(*json, step.key, Json::object());
      if (!is_open && collection && &step != &path.back())
        *json = with_mode(mode_needed(*collection, step.key, Effect::edit, style_.syntax),
                          *collection->type, *json);
    }
    *json = json_of_edits(edits, at, collection);
  }

  Json complete(const Value& value) const {
    if (!value || value.type().is_scalar() || value.kind() == Kind::text) return to_mod_json(value);
    Json json = value.kind() == Kind::list ? Json::array() : Json::object();
    for (const Value& item : value.items()) json.push_back(complete(item));
    for (const Entry& entry : value.entries()) append_member(json, entry.id, complete(entry.value));
    for (const Field& field : value.type().fields) {
      const Value& inner = value.fields()[field.index];
      const bool says_something = field.position ? style_.with_positions || inner.is_written()
                                                 : inner != field.default_value || is_needed(field);
      if (inner && says_something && is_for_mods(field))
        append_member(json, field.name, complete(inner));
    }
    return json;
  }

  Json json_of_edits(std::span<const Edit> edits, const Position& at,
                     const std::optional<Position>& collection) const {
    const Edit& last = edits.back();
    if (last.kind == EditKind::copy && !last.value) return {{directives::from.name, last.parent}};
    if (last.changes_items() && style_.keeps_operations &&
        (edits.size() == 1 || (edits.size() == 2 && edits[0].kind == EditKind::remove_items &&
                               last.kind == EditKind::add_items))) {
      return operations_json(edits, [&](const Value& items) { return complete(items); });
    }
    std::vector<const Edit*> steps;
    for (const Edit& edit : edits) steps.push_back(&edit);
    Arena scratch;
    const Value value = result_of(steps, *at.old, scratch);
    // Every policy allows an empty list, and only some allow null.
    if (!value)
      return !collection && at.type->kind == Kind::list && at.type->is_container() ? Json::array()
                                                                                   : Json();
    if (!collection) return complete(value);
    const std::string& id = last.path.back().key;
    Mode mode =
        mode_needed(*collection, id, *at.old ? Effect::replace : Effect::create, style_.syntax);
    // The author's own word that the entry is new is kept where a reader might doubt it.
    if (!*at.old && last.starts_afresh && at.type->kind != Kind::collection &&
        !at.names->near_id(*collection->old, id).empty())
      mode = Mode::new_entry;
    Json json = complete(value);
    // What is written of a new entry may be less than its author wrote, since defaults are left
    // out.
    const auto is_set = [&](const Field& field) { return json.contains(field.name); };
    if (!*at.old && !is_read_by_game(*at.game, style_.syntax) &&
        sets_only_cosmetic(*at.type, is_set))
      mode = Mode::new_entry;
    return with_mode(mode, *collection->type, std::move(json));
  }

  Names names_;
  Position root_;
  ModStyle style_;
};

Json with_directive(const Directive& directive, Json value, const Type& collection, Json entry) {
  Json json = {{directive.name, std::move(value)}};
  const bool has_room = entry.is_object() && (collection.element->kind == Kind::table ||
                                              entry.contains(directives::mode.name));
  json.update(has_room ? std::move(entry)
                       : Json{{collection.row->fields.front().name, std::move(entry)}});
  return json;
}

Json mod_names_json(std::span<const ModName> names) {
  Json list = Json::array();
  for (const ModName& name : names)
    list.push_back(name.versions.empty() ? Json(name.id) : Json{{name.id, name.versions}});
  return list;
}

}  // namespace

Json with_mode(Mode mode, const Type& collection, Json entry) {
  return mode == Mode::unstated
             ? entry
             : with_directive(directives::mode, name_of(mode), collection, std::move(entry));
}

Json operations_json(std::span<const Edit> edits,
                     const std::function<Json(const Value&)>& items_json) {
  Json operations = Json::object();
  for (const Edit& edit : edits) {
    const Directive& key = edit.kind == EditKind::add_items ? directives::add : directives::remove;
    append_member(operations, key.name, items_json(edit.value));
  }
  return operations;
}

void add_former_ids(Json& rules, const Type& root, std::span<const Rename> renames) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> by_entry;
  for (const Rename& rename : renames)
    by_entry[{rename.collection, rename.to}].push_back(rename.from);
  for (const auto& [names, former] : by_entry) {
    const Type& collection = *root.known_field(names.first).type;
    Json& entry = rules.at(names.first).at(names.second);
    // Among ids there is no place for a directive.
    if (collection.element->kind != Kind::collection)
      entry = with_directive(directives::was, former, collection, std::move(entry));
  }
}

Json mod_json(const Game& game, const Schema& schema, const Value& before, const Renames& renames,
              const Mod& mod, ModStyle style) {
  const bool must_be_plain = is_read_by_game(game, style.syntax);
  Json json = Json::object();
  const auto put = [&](const Directive& directive, Json value) {
    const bool is_blank = value.is_string()
                              ? value.get<std::string>().empty() && &directive != &directives::name
                              : value.empty();
    if (!is_blank && (directive.is_plain() || !must_be_plain))
      append_member(json, directive.name, std::move(value));
  };
  put(directives::format, schema.mod_format());
  put(directives::name, mod.title.name);
  put(directives::author, mod.title.author);
  put(directives::description, mod.title.description);
  put(directives::id, mod.title.id);
  put(directives::version, mod.title.version);
  if (mod.is_foundation) put(directives::base, true);
  put(directives::required, mod_names_json(mod.relations.required));
  put(directives::before, mod_names_json(mod.relations.before));
  put(directives::after, mod_names_json(mod.relations.after));
  put(directives::conflicts, mod_names_json(mod.relations.conflicts));
  put(directives::allow, mod.allowed);
  style.keeps_operations = style.keeps_operations && !must_be_plain;
  ModWriter writer(game, before, renames, style);
  writer.write(mod.edits, json);
  if (must_be_plain) return json;
  for (const Rename& rename : mod.renames) writer.mention(rename, json);
  add_former_ids(json, before.type(), mod.renames);
  return json;
}

}  // namespace rulepack::compiler
