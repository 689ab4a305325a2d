#include "compiler/write/json_schema.h"

#include <map>

#include "compiler/bind/header.h"
#include "compiler/bind/values.h"
#include "compiler/model/canonical.h"
#include "compiler/write/json_schema_scalars.h"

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
      : game_(game),
        baseline_(baseline),
        is_yaml_(syntax == Syntax::yaml),
        is_plain_(game.reads_json && !is_yaml_),
        scalars_{baseline, is_yaml_, !is_plain_} {}

  Json write(const Schema& schema) {
    Json properties = {{"$schema", Json::object()}};
    const Type header = header_type(game_.title_limits);
    for (const Field& field : header.fields)
      properties[field.name] = described(field, scalars_.of(field, *field.type, {}), {});
    properties["description"]["pattern"] = R"([^ \t\r\n\u00a0])";  // Not blank.
    properties["format"] = {{"const", schema.mod_format()},
                            {"description", header.fields.front().help}};
    if (!is_plain_) properties.update(header_directive_schemas());
    Json root = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", compose("A mod for {}", schema.game)}};
    root.update(changes_to(baseline_, nullptr, std::nullopt, std::move(properties)));
    root["type"] = "object";
    root["required"] = is_yaml_ ? Json::array({"name"}) : Json::array({"format", "name"});
    if (!definitions_.empty()) root["definitions"] = std::move(definitions_);
    return root;
  }

 private:
  using Policy = std::optional<ModPolicy>;

  Json object(Json properties, Json others = false) const {
    Json schema = {{"type", is_yaml_ ? Json::array({"object", "null"}) : Json("object")}};
    append_member(schema, "properties", std::move(properties));
    append_member(schema, "additionalProperties", std::move(others));
    return schema;
  }

  // An entry may repeat its own id. YAML may lift a field out of the one sub-table that has it, and
  // write any field in another letter case.
  Json table_of(const Type& table, const Type* collection, Policy policy, Json properties) {
    if (collection)
      properties[collection->key.name] = {
          {"type", is_yaml_ ? Json::array({"string", "number"}) : Json("string")}};
    if (collection && !is_plain_)
      properties.update(entry_directive_schemas(policy != ModPolicy::edit));
    for (const Field& home : table.fields) {
      for (const Field& field : home.type->fields) {
        if (!is_yaml_ || sub_tables_with(table, field.name).size() != 1 ||
            table.field(field.name) || field.fixed)
          continue;
        properties[field.name] =
            described(field, value(field, *field.type, field.bounds, Use::changes), field.bounds);
      }
    }
    std::vector<std::string> patterns;
    if (is_yaml_) patterns.push_back(in_any_case(properties));
    if (!game_.comment_prefix.empty()) patterns.push_back(compose("^{}", game_.comment_prefix));
    Json schema = object(std::move(properties));
    for (const std::string& pattern : patterns) schema["patternProperties"][pattern] = true;
    return schema;
  }

  Json changes_to(const Value& table, const Type* collection, Policy policy,
                  Json properties = Json::object()) {
    for (const Field& field : table.type().fields) {
      const Value& old = table.fields()[field.index];
      if (field.fixed || (!old && !field.type->is_container() && policy == ModPolicy::edit) ||
          properties.contains(field.name))
        continue;
      const Bounds bounds = game_.rules->bounds(field, table);
      Json schema = change(field, *field.type, bounds, old, policy);
      if (policy && policy != ModPolicy::edit && !is_needed(field) && !field.position)
        schema = or_null(std::move(schema));
      append_member(properties, field.name,
                    described(field, std::move(schema), bounds, policy ? absent_value : old));
    }
    return table_of(table.type(), collection, policy, std::move(properties));
  }

  Json change(const Field& field, const Type& type, Bounds bounds, const Value& old,
              Policy policy) {
    if (type.kind == Kind::table && old) return changes_to(old, nullptr, policy);
    if (type.kind != Kind::collection)
      return value(field, type, bounds, old ? Use::changes : Use::complete);

    // Where mods may add entries, each can take every field, and one schema serves for all.
    const Field& binding = entry_field(field);
    const bool may_add = field.mods != ModPolicy::edit;
    const Json any_entry =
        value(binding, *type.element, binding.bounds, Use::changes, &type, field.mods);
    Json properties = Json::object();
    for (const Entry& entry : old.entries()) {
      Json schema =
          may_add || entry.value.kind() != Kind::table ? any_entry : shaped_like(entry.value, type);
      if (may_add) schema = or_null(std::move(schema));
      if (const auto name = display_name_of(entry.value); !name.empty()) schema["title"] = name;
      if (old.entries().size() <= most_described)
        schema["description"] = "Now: " + json_of(entry.value);
      append_member(properties, entry.id, std::move(schema));
    }
    if (is_yaml_) return object(std::move(properties), may_add ? or_null(any_entry) : any_entry);
    if (!may_add) return object(std::move(properties));
    // A copy, a template and an entry that may be skipped need not be complete.
    Json is_partial = {{"anyOf", Json::array()}};
    for (const std::string_view key : entry_directives)
      is_partial["anyOf"].push_back({{"required", {key}}});
    return object(
        std::move(properties),
        either({{"allOf", Json::array({any_entry, {{"type", "object"}}, is_partial})}},
               value(binding, *type.element, binding.bounds, Use::complete, &type, field.mods)));
  }

  // All that the schema of changes to a table depends on: which fields it has, and their bounds.
  std::string shape_of(const Value& value) const {
    std::string shape = value ? "(" : "-";
    for (const Entry& entry : value.entries())
      shape += compose("{}:{}{}", entry.id.size(), entry.id, shape_of(entry.value));
    if (value.kind() != Kind::table) return shape;
    for (const Field& field : value.type().fields) {
      const Bounds bounds = game_.rules->bounds(field, value);
      if (bounds.min != field.bounds.min || bounds.max != field.bounds.max)
        shape += compose("{} {}", bounds.min, bounds.max);
      shape += shape_of(value.fields()[field.index]);
    }
    return shape + ')';
  }

  Json shaped_like(const Value& entry, const Type& collection) {
    return shared(entry.type(), shape_of(entry),
                  [&] { return changes_to(entry, &collection, ModPolicy::edit); });
  }

  // Tables may hold themselves, and entries are many, so each schema is defined once and referred
  // to.
  Json shared(const Type& table, const std::string& variant, const std::function<Json()>& define) {
    const auto [known, is_new] =
        names_.try_emplace({&table, variant}, compose("{}-{}", names_.size(), table.name));
    if (is_new) {
      Json definition = define();
      append_member(definitions_, known->second, std::move(definition));
    }
    // Draft 7 ignores whatever stands beside a $ref.
    return {{"allOf", Json::array({{{"$ref", "#/definitions/" + known->second}}})}};
  }

  Json value(const Field& field, const Type& type, Bounds bounds, Use use,
             const Type* collection = nullptr, Policy policy = {}) {
    if (type.kind == Kind::table) {
      return shared(type,
                    compose("{} {}", static_cast<int>(use),
                            static_cast<int>(policy.value_or(ModPolicy::extend))),
                    [&] { return any_table(type, use, collection, policy); });
    }
    if (type.kind == Kind::collection) {
      const Json entry =
          value(entry_field(field), *type.element, entry_field(field).bounds, use, &type);
      return object(Json::object(), use == Use::changes ? or_null(entry) : entry);
    }
    if (type.kind != Kind::list) return scalars_.of(field, type, bounds, use == Use::changes);
    const Json item = value(field, *type.element, bounds, Use::complete);
    Json list = {{"type", "array"}, {"items", item}};
    if (field.min_items > 0) list["minItems"] = field.min_items;
    if (field.max_items != Field::unlimited) list["maxItems"] = field.max_items;
    if (field.unique) list["uniqueItems"] = true;
    if (is_plain_ || use == Use::complete) return list;
    Json operations =
        object({{"add", either({{"type", "array"}, {"items", item}}, item)},
                {"remove", {{"description", "Items, or for tables some of their fields."}}}});
    operations.update({{"type", "object"}, {"minProperties", 1}});
    return either(std::move(list), std::move(operations));
  }

  Json any_table(const Type& table, Use use, const Type* collection, Policy policy) {
    Json properties = Json::object();
    Json required = Json::array();
    for (const Field& field : table.fields) {
      if (field.fixed) continue;
      Json schema = value(field, *field.type, field.bounds, use);
      if (use == Use::complete && is_needed(field)) required.push_back(field.name);
      const bool may_be_null =
          !is_needed(field) &&
          (use == Use::complete || (policy != ModPolicy::edit && !field.position));
      append_member(
          properties, field.name,
          described(field, may_be_null ? or_null(std::move(schema)) : schema, field.bounds));
    }
    Json definition = table_of(table, collection, policy, std::move(properties));
    if (!required.empty()) definition["required"] = std::move(required);
    return definition;
  }

  // In a larger collection, the entries' values would be most of the file.
  static constexpr std::size_t most_described = 2000;

  const Game& game_;
  const Value& baseline_;
  bool is_yaml_;
  bool is_plain_;
  ScalarSchemas scalars_;
  std::map<std::pair<const Type*, std::string>, std::string> names_;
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
