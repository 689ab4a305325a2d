#include "compiler/write/json_schema.h"

#include <map>

#include "compiler/bind/header.h"
#include "compiler/bind/values.h"
#include "compiler/model/canonical.h"
#include "compiler/write/json.h"
#include "compiler/write/starter.h"

namespace rulepack::compiler {
namespace {

// No control characters, and no space at either end.
constexpr std::string_view line_pattern =
    R"(^(?![ \u00a0])[^\u0000-\u001f\u007f-\u009f\u2028\u2029]*[^\u0000-\u0020\u007f-\u00a0\u2028\u2029]$)";
constexpr std::string_view relative_pattern = R"(^[+-]= *[0-9]*\.?[0-9]+ *%?$)";
constexpr std::string_view switch_pattern = "^([Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff][Ff])$";

Json either(Json first, Json second) {
  return {{"anyOf", Json::array({std::move(first), std::move(second)})}};
}

Json or_null(Json schema) {
  return either(std::move(schema), {{"type", "null"}});
}

// What a table is in a mod.
enum class Use {
  whole,      // A new value, with all that it needs.
  any_entry,  // Changes to entries that only the mod's own keys tell: `all`, a list, a name.
};

class SchemaWriter {
 public:
  SchemaWriter(const Game& game, const Value& baseline, Syntax syntax)
      : game_(game), baseline_(baseline), friendly_(syntax == Syntax::yaml) {}

  Json write(const Schema& schema) {
    Json properties = {{"$schema", Json::object()}};
    const Type header = header_type(game_.title_limits);
    for (const Field& field : header.fields)
      properties[field.name] = described(field, single(field, *field.type, {}), {}, {});
    properties["description"]["pattern"] = R"([^ \t\r\n\u00a0])";  // Not blank.
    properties["format"] = {{"const", schema.mod_format()},
                            {"description", header.fields.front().help}};
    Json root = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", compose("A mod for {}", schema.game)}};
    root.update(changes_to(baseline_, nullptr, std::nullopt));
    for (const auto& member : root["properties"].items())
      if (!properties.contains(member.key()))
        append_member(properties, member.key(), member.value());
    root["type"] = "object";
    root["properties"] = std::move(properties);
    root["required"] = friendly_ ? Json::array({"name"}) : Json::array({"format", "name"});
    if (!definitions_.empty()) root["definitions"] = std::move(definitions_);
    return root;
  }

 private:
  using Policy = std::optional<ModPolicy>;

  Json object(Json properties, Json others = false) const {
    return {{"type", friendly_ ? Json::array({"object", "null"}) : Json("object")},
            {"properties", std::move(properties)},
            {"additionalProperties", std::move(others)}};
  }

  // An entry may repeat its own id, and YAML may lift a field out of the one sub-table that has it.
  Json table_of(const Type& table, const Type* collection, Json properties) {
    if (collection) properties[collection->key_name] = {{"type", "string"}};
    std::map<std::string, std::vector<const Field*>> lifted;
    for (const Field& field : table.fields) {
      for (const Field& inner : field.type->fields) lifted[inner.name].push_back(&inner);
    }
    for (const auto& [name, fields] : lifted) {
      const Field& field = *fields.front();
      if (!friendly_ || fields.size() > 1 || table.field(name) || field.fixed) continue;
      properties[name] = described(field, value(field, *field.type, field.bounds, Use::any_entry),
                                   field.bounds, {});
    }
    Json schema = object(std::move(properties));
    if (!game_.comment_prefix.empty())
      schema["patternProperties"] = {{compose("^{}", game_.comment_prefix), true}};
    return schema;
  }

  Json changes_to(const Value& table, const Type* collection, Policy policy) {
    Json properties = Json::object();
    for (const Field& field : table.type().fields) {
      const Value& old = table.fields()[field.index];
      if (field.fixed || (!old && !field.type->is_container() && policy == ModPolicy::edit))
        continue;
      const Bounds bounds = game_.rules->bounds(field, table);
      Json schema = change(field, *field.type, bounds, old, nullptr, policy);
      if (policy && policy != ModPolicy::edit && !is_needed(field) && !field.position)
        schema = or_null(std::move(schema));
      append_member(properties, field.name, described(field, std::move(schema), bounds, old));
    }
    return table_of(table.type(), collection, std::move(properties));
  }

  Json change(const Field& field, const Type& type, Bounds bounds, const Value& old,
              const Type* collection, Policy policy) {
    if (type.kind == Kind::table && old) return changes_to(old, collection, policy);
    if (type.kind != Kind::collection) return value(field, type, bounds, Use::whole, collection);

    const Field& binding = entry_field(field);
    const auto fresh = [&](Use use) {
      return value(binding, *type.element, binding.bounds, use, &type);
    };
    Json properties = Json::object();
    for (const Entry& entry : old.entries()) {
      Json schema =
          field.mods == ModPolicy::replace
              ? fresh(Use::whole)
              : change(binding, *type.element, binding.bounds, entry.value, &type, field.mods);
      if (field.mods != ModPolicy::edit) schema = or_null(std::move(schema));
      if (const auto name = display_name_of(entry.value); !name.empty()) schema["title"] = name;
      append_member(properties, entry.id, std::move(schema));
    }
    if (friendly_) return object(std::move(properties), fresh(Use::any_entry));
    return object(std::move(properties),
                  field.mods == ModPolicy::edit ? Json(false) : fresh(Use::whole));
  }

  Json value(const Field& field, const Type& type, Bounds bounds, Use use,
             const Type* collection = nullptr) {
    if (type.kind == Kind::table) return reference(type, use, collection);
    if (type.kind == Kind::collection) {
      return object(Json::object(), value(entry_field(field), *type.element,
                                          entry_field(field).bounds, use, &type));
    }
    if (type.kind != Kind::list) return single(field, type, bounds);
    Json list = {{"type", "array"}, {"items", value(field, *type.element, bounds, Use::whole)}};
    if (field.min_items > 0) list["minItems"] = field.min_items;
    if (field.max_items != Field::unlimited) list["maxItems"] = field.max_items;
    if (field.unique) list["uniqueItems"] = true;
    return list;
  }

  // Tables may hold themselves, so each is defined once and referred to.
  Json reference(const Type& table, Use use, const Type* collection) {
    const auto [known, is_new] =
        names_.try_emplace({&table, use}, compose("{}-{}", names_.size(), table.name));
    const std::string& name = known->second;
    if (is_new) {
      Json properties = Json::object();
      Json required = Json::array();
      for (const Field& field : table.fields) {
        if (field.fixed) continue;
        Json schema = value(field, *field.type, field.bounds, use);
        if (use == Use::whole && is_needed(field)) required.push_back(field.name);
        append_member(
            properties, field.name,
            described(field,
                      use == Use::whole && !is_needed(field) ? or_null(std::move(schema)) : schema,
                      field.bounds, {}));
      }
      Json definition = table_of(table, collection, std::move(properties));
      if (!required.empty()) definition["required"] = std::move(required);
      definitions_[name] = std::move(definition);
    }
    // Draft 7 ignores whatever stands beside a $ref.
    return {{"allOf", Json::array({{{"$ref", "#/definitions/" + name}}})}};
  }

  Json single(const Field& field, const Type& type, Bounds bounds) const {
    if (type.kind == Kind::text) return text(field);
    if (type.kind == Kind::enumeration) {
      Json names = Json::array();
      for (const Enumerator& each : type.enumerators) names.push_back(each.name);
      return {{"enum", std::move(names)}};
    }
    Json plain = {{"type", type.kind == Kind::boolean   ? "boolean"
                           : type.kind == Kind::integer ? "integer"
                                                        : "number"}};
    if (type.is_number())
      plain.update({{"minimum", to_json(Value::of_number(type, bounds.min))},
                    {"maximum", to_json(Value::of_number(type, bounds.max))}});
    return friendly_ ? either(std::move(plain),
                              {{"type", "string"},
                               {"pattern", type.is_number() ? relative_pattern : switch_pattern}})
                     : plain;
  }

  Json text(const Field& field) const {
    Json schema = {
        {"type", friendly_ ? Json::array({"string", "number", "boolean"}) : Json("string")}};
    if (field.max_length != Field::unlimited) schema["maxLength"] = field.max_length;
    if (field.line) schema["pattern"] = line_pattern;
    if (!field.ref.empty() && baseline_.type().field(field.ref)->mods == ModPolicy::edit &&
        baseline_[field.ref]) {
      for (const Entry& entry : baseline_[field.ref].entries()) schema["enum"].push_back(entry.id);
    }
    return schema;
  }

  static Json described(const Field& field, Json schema, Bounds bounds, const Value& old) {
    std::string text = field.help;
    const bool is_leaf = field.type->kind != Kind::table && field.type->kind != Kind::collection;
    if (is_leaf)
      text += compose("{}Takes {}.", text.empty() ? "" : " ",
                      describe_field(field, *field.type, bounds));
    if (is_leaf && old) {
      text += compose(" Now: {}", json_of(old));
      schema["default"] = to_json(old);
    }
    if (!text.empty()) schema["description"] = text;
    return schema;
  }

  const Game& game_;
  const Value& baseline_;
  bool friendly_;
  std::map<std::pair<const Type*, Use>, std::string> names_;
  Json definitions_ = Json::object();
};

}  // namespace

std::string json_schema(const Game& game, const Schema& schema, const Value& baseline,
                        Syntax syntax) {
  return json_text(SchemaWriter(game, baseline, syntax).write(schema));
}

}  // namespace rulepack::compiler
