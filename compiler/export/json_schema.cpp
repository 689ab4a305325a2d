#include "compiler/export/json_schema.h"

#include <functional>
#include <map>

#include "compiler/export/json_schema_scalars.h"
#include "compiler/language/documents.h"
#include "compiler/language/permissions.h"
#include "compiler/language/resolve.h"
#include "compiler/language/short_forms.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// What a table is in a mod.
enum class Use {
  complete,  // A new value, with all that it needs.
  changes,   // Changes to entries that only the mod's own keys tell: `all`, a list, a name, a copy.
};

class SchemaWriter {
 public:
  SchemaWriter(const Game& game, const Value& baseline, Syntax syntax)
      : syntax_(syntax),
        dialect_(dialect_of(syntax)),
        is_plain_(is_read_by_game(game, syntax)),
        root_(root_of_mod(game, baseline, names_)),
        scalars_{baseline, dialect_, !is_plain_} {
    root_.scopes = scope::main_file;
  }

  Json write(const Schema& schema) {
    Json root = {{directives::schema.name, "http://json-schema.org/draft-07/schema#"},
                 {"title", formatted("A mod for {}", schema.game)}};
    root.update(table(root_, Use::changes));
    Json& properties = root["properties"];
    const auto title = title_type(root_.game->title_limits);
    for (const Field& field : title->fields)
      properties[field.name] = described(field, scalars_.of(field, *field.type, {}), {});
    properties[std::string(directives::description.name)]["pattern"] =
        R"([^ \t\r\n\u00a0])";  // Not blank.
    properties[std::string(directives::format.name)] = {{"const", schema.mod_format()},
                                                        {"description", directives::format.help}};
    root["type"] = "object";
    if (dialect_.is_for_programs) root["required"].push_back(directives::format.name);
    root["required"].push_back(directives::name.name);
    if (!definitions_.empty()) root["definitions"] = std::move(definitions_);
    return root;
  }

 private:
  // In YAML, a heading with nothing under it is an empty object.
  Json object(Json properties, Json others = false) const {
    Json schema = {
        {"type", dialect_.has_yaml_traps ? Json::array({"object", "null"}) : Json("object")}};
    append_member(schema, "properties", std::move(properties));
    append_member(schema, "additionalProperties", std::move(others));
    return schema;
  }

  // If the position has an old table, this describes changes to that very table.
  Json table(const Position& at, Use use) {
    Json properties = Json::object();
    Json required = Json::array();
    for (const auto& [name, meaning] : keys_at(at, syntax_)) {
      if (meaning.directive) {
        append_member(properties, std::string(name),
                      directive_schema(*meaning.directive, may_add(at)));
        continue;
      }
      const Position owner = meaning.inner ? at.of_field(*meaning.field) : at;
      const Field& field = meaning.inner ? *meaning.inner : *meaning.field;
      const Position inside = owner.of_field(field);
      Json schema = value(
          inside, *at.old && !*inside.old && !field.type->is_container() ? Use::complete : use);
      if (use == Use::complete && !meaning.inner && is_needed(field) && field.also.empty() &&
          !is_part_of_id(at, field))
        required.push_back(name);
      if (use == Use::complete ? !is_needed(field) : may_erase(owner, field))
        schema = or_null(std::move(schema));
      const Json own = append_member(properties, std::string(name),
                                     described(field, std::move(schema), inside.bounds,
                                               at.policy ? absent_value : *inside.old));
      for (const std::string& other : field.also) properties[other] = own;
      for (const std::string& former : field.was)
        properties[former].update({{"description", "It was renamed to " + field.name + '.'}});
    }
    if (at.collection) {
      properties[at.collection->key.name] = id_schema(*at.collection);
      for (const std::string& other : at.collection->key.also)
        properties[other] = id_schema(*at.collection);
    }
    std::vector<std::string> patterns;
    if (!dialect_.is_for_programs) patterns.push_back(in_any_case(properties));
    if (!at.game->comment_prefix.empty())
      patterns.push_back(formatted("^{}", at.game->comment_prefix));
    Json schema = object(std::move(properties));
    for (const std::string& pattern : patterns) schema["patternProperties"][pattern] = true;
    if (!required.empty()) schema["required"] = std::move(required);
    const bool has_short_forms =
        at.game->takes_short_forms && !at.type->is_union && at.field != &no_field;
    return has_short_forms ? with_short_forms(at, std::move(schema)) : schema;
  }

  static Json with_short_forms(const Position& table, Json schema) {
    const auto schema_of = [&](std::string_view field) {
      return schema["properties"].value(std::string(field), Json::object());
    };
    if (const Field* only = only_field_of(table)) {
      Json value = schema_of(only->name);
      return either(std::move(schema),
                    either(std::move(value), {{"type", "array"}, {"maxItems", 1}}));
    }
    // With no anyOf for the list, an editor still points at the very key that is wrong in an
    // object.
    const std::vector<std::string_view> names = fields_in_order(table);
    Json items = Json::array();
    for (const std::string_view name : names) items.push_back(schema_of(name));
    allow_lists(schema);
    schema.update({{"minItems", names.size()}, {"maxItems", names.size()}});
    // Few people write a larger table so, and its fields would double the file.
    if (!names.empty() && names.size() <= 4) schema["items"] = std::move(items);
    return schema;
  }

  static void allow_lists(Json& schema) {
    if (!schema["type"].is_array()) schema["type"] = Json::array({schema["type"]});
    schema["type"].push_back("array");
  }

  Json id_schema(const Type& collection) const {
    const bool is_text = dialect_.is_for_programs && collection.key.type->kind == Kind::text;
    return {{"type", is_text ? Json("string") : Json::array({"string", "number"})}};
  }

  // Entries are written by id, or as rows that have their ids inside. `entry` is the schema of any.
  Json or_rows(const Type& collection, Json by_id, const Json& entry) const {
    if (is_plain_) return by_id;
    Json row = {{"type", "object"}, {"required", Json::array()}};
    if (root_.game->takes_short_forms) {
      const std::size_t fields = collection.row->declared.size();
      row.update({{"type", {"object", "array"}}, {"minItems", fields}, {"maxItems", fields}});
    }
    if ((collection.bare || !collection.key.default_value) && collection.key.also.empty() &&
        collection.id_parts.empty())
      row["required"].push_back(collection.key.name);
    if (collection.bare) {
      row["required"].push_back(collection.bare->name);
      row["properties"] = {{collection.key.name, id_schema(collection)},
                           {collection.bare->name, entry}};
      row["additionalProperties"] = false;
    } else {
      row.update({{"if", {{"type", "object"}}}, {"then", entry}});
    }
    // With no anyOf around them, an editor still points at the very key that is wrong.
    allow_lists(by_id);
    by_id["items"] = std::move(row);
    return by_id;
  }

  // A collection of the baseline, whose ids are known.
  Json known_entries(const Position& at) {
    // Where mods may add entries, each can take every field, and one schema serves for all.
    const Json any_entry = value(at.of_entry(), Use::changes);
    const Json any_or_null = may_add(at) ? or_null(any_entry) : any_entry;
    Json properties = Json::object();
    for (const Entry& entry : at.old->entries()) {
      Json schema = may_add(at) || entry.value.kind() != Kind::table
                        ? any_or_null
                        : shared(at.of_entry(entry.value), Use::changes, shape_of(entry.value));
      if (const auto name = display_name_of(entry.value); !name.empty()) schema["title"] = name;
      if (at.old->entries().size() <= most_described)
        schema["description"] = "Now: " + json_of(entry.value);
      append_member(properties, entry.id, std::move(schema));
    }
    if (!is_plain_ && !properties.contains(directives::all.name))
      append_member(properties, directives::all.name, choices(at, any_or_null));
    Json others = dialect_.has_groups ? any_or_null : Json(false);
    if (!dialect_.has_groups && may_add(at)) {
      // A copy, a template and an entry that may be skipped need not be complete.
      Json is_partial = {{"anyOf", Json::array()}};
      for (const Directive* directive : directives_in(at.of_entry().scopes & ~scope::root_entry))
        is_partial["anyOf"].push_back({{"required", {directive->name}}});
      others = either({{"allOf", Json::array({any_entry, {{"type", "object"}}, is_partial})}},
                      value(at.of_entry(), Use::complete));
    }
    return or_rows(*at.type, object(std::move(properties), std::move(others)),
                   at.type->bare ? any_or_null : any_entry);
  }

  // The value of `all`. A dialect without groups has that key only with a condition.
  Json choices(const Position& collection, const Json& any_entry) {
    const Directive& where = directives::where;
    Json conditional = collection.type->element->kind == Kind::table
                           ? value(collection.of_choice(), Use::changes)
                           : object({{where.name, directive_schema(where, true)},
                                     {collection.type->bare->name, any_entry}});
    conditional = {{"type", "object"},
                   {"required", {where.name}},
                   {"allOf", Json::array({std::move(conditional)})}};
    const Json choice = either(conditional, any_entry);
    Json list = {{"type", "array"}, {"items", choice}};
    if (!dialect_.has_groups) list["contains"] = conditional;
    Json schema =
        either(dialect_.has_groups || may_add(collection) ? choice : conditional, std::move(list));
    schema["description"] = directives::all.help;
    return schema;
  }

  // All that the schema of changes to a table depends on: which fields it has, and their bounds.
  std::string shape_of(const Value& value) const {
    std::string shape = value ? "(" : "-";
    for (const Entry& entry : value.entries())
      shape += formatted("{}:{}{}", entry.id.size(), entry.id, shape_of(entry.value));
    if (value.kind() != Kind::table) return shape;
    for (const Field& field : value.type().fields) {
      const Bounds bounds = root_.game->rules->bounds(field, value);
      if (bounds.min != field.bounds.min || bounds.max != field.bounds.max)
        shape += formatted("{} {}", bounds.min, bounds.max);
      shape += shape_of(value.fields()[field.index]);
    }
    return shape + ')';
  }

  // Tables may hold themselves, and entries are many, so each schema is defined once and referred
  // to.
  Json shared(const Position& at, Use use, const std::string& variant) {
    const auto [known, is_new] = definition_names_.try_emplace(
        {at.type, variant}, formatted("{}-{}", definition_names_.size(), at.type->name));
    if (is_new) {
      Json definition = table(at, use);
      append_member(definitions_, known->second, std::move(definition));
    }
    // Draft 7 ignores whatever stands beside a $ref.
    return {{"allOf", Json::array({{{"$ref", "#/definitions/" + known->second}}})}};
  }

  Json list(const Position& at, Use use) {
    const Field& field = *at.field;
    const Json item = value(at.of_item(), Use::complete);
    Json whole = {{"type", "array"}, {"items", item}};
    const Json one_or_many = either(whole, item);
    if (field.min_items > 0) whole["minItems"] = field.min_items;
    if (field.max_items != Field::unlimited) whole["maxItems"] = field.max_items;
    if (field.unique) whole["uniqueItems"] = true;
    if (at.game->takes_short_forms && field.min_items <= 1) {
      // An empty object is no list of one, since it could as well mean an empty list.
      Json single = {{"allOf", Json::array({item})}, {"not", {{"const", Json::object()}}}};
      whole = either(std::move(whole), std::move(single));
    }
    if (is_plain_ || use == Use::complete) return whole;
    Json operations =
        object({{directives::add.name, one_or_many},
                {directives::remove.name, directive_schema(directives::remove, true)}});
    operations.update({{"type", "object"}, {"minProperties", 1}});
    return either(std::move(whole), std::move(operations));
  }

  Json value(Position at, Use use) {
    if (use == Use::complete) at = at.emptied();
    switch (at.type->kind) {
      case Kind::list: return list(at, use);
      case Kind::table:
        if (*at.old) return table(at, use);
        return shared(at, use, formatted("{} {} {}", use == Use::complete, may_add(at), at.scopes));
      case Kind::collection: {
        if (*at.old || (use == Use::changes && root_.type->field(at.field->name) == at.field &&
                        !at.collection))
          return known_entries(at);
        const Json entry = value(at.emptied().of_entry(), use);
        const Json any = use == Use::changes ? or_null(entry) : entry;
        return or_rows(*at.type, object(Json::object(), any), at.type->bare ? any : entry);
      }
      default: return scalars_.of(*at.field, *at.type, at.bounds, use == Use::changes);
    }
  }

  // In a larger collection, the entries' values would be most of the file.
  static constexpr std::size_t most_described = 2000;

  Syntax syntax_;
  Dialect dialect_;
  bool is_plain_;
  Names names_;
  Position root_;
  ScalarSchemas scalars_;
  std::map<std::pair<const Type*, std::string>, std::string> definition_names_;
  Json definitions_ = Json::object();
};

}  // namespace

std::string json_schema(const Game& game, const Schema& schema, const Value& baseline,
                        Syntax syntax) {
  // Indenting more than doubles the size, and only programs read a large one.
  const Json json = SchemaWriter(game, baseline, syntax).write(schema);
  std::string compact = json_text(json, false);
  return compact.size() > std::size_t{1} << 20 ? compact + '\n' : json_text(json);
}

}  // namespace rulepack::compiler
