#include "compiler/write/json_schema_scalars.h"

#include "compiler/bind/directives.h"
#include "compiler/model/canonical.h"
#include "compiler/write/starter.h"

namespace rulepack::compiler {
namespace {

// No control characters, and no space at either end.
constexpr std::string_view line_pattern =
    R"(^(?![ \u00a0])[^\u0000-\u001f\u007f-\u009f\u2028\u2029]*[^\u0000-\u0020\u007f-\u00a0\u2028\u2029])";
constexpr std::string_view relative_pattern = R"(^[+-]= *[0-9]*\.?[0-9]+ *%?$)";
constexpr std::string_view number_pattern = R"(^-?[0-9]*\.?[0-9]+([eE][+-]?[0-9]+)?$)";

Json text_like(std::string_view pattern) {
  return {{"type", "string"}, {"pattern", pattern}};
}

std::string any_case_of(const std::vector<std::string>& words) {
  std::string pattern;
  for (const std::string& word : words) {
    if (word.starts_with('$')) continue;
    if (!pattern.empty()) pattern += '|';
    for (const char c : folded(word))
      pattern += is_letter(c) ? std::string{'[', static_cast<char>(c - 'a' + 'A'), c, ']'}
                              : std::string(1, c);
  }
  return "^(" + pattern + ")$";
}

Json help(std::string_view text, Json schema) {
  schema["description"] = text;
  return schema;
}

}  // namespace

Json either(Json first, Json second) {
  return {{"anyOf", Json::array({std::move(first), std::move(second)})}};
}

Json or_null(Json schema) {
  return either(std::move(schema), {{"type", "null"}});
}

Json ScalarSchemas::of(const Field& field, const Type& type, Bounds bounds, bool has_old) const {
  if (type.kind == Kind::text) {
    Json schema = {
        {"type", is_yaml ? Json::array({"string", "number", "boolean"}) : Json("string")}};
    // An editor keeps the line break at the end of a block, which rulepack drops.
    if (field.max_length != Field::unlimited)
      schema["maxLength"] = field.max_length + (is_yaml ? 1 : 0);
    if (field.line) schema["pattern"] = compose("{}{}$", line_pattern, is_yaml ? "\\n*" : "");
    if (!field.ref.empty() && baseline.type().field(field.ref)->mods == ModPolicy::edit) {
      for (const Entry& entry : baseline[field.ref].entries()) schema["enum"].push_back(entry.id);
    }
    return schema;
  }
  if (type.kind == Kind::enumeration) {
    std::vector<std::string> names;
    for (const Enumerator& each : type.enumerators) names.push_back(each.name);
    const Json exact = {{"enum", names}};
    return is_yaml ? either(exact, text_like(any_case_of(names))) : exact;
  }
  if (type.kind == Kind::boolean) {
    const Json plain = {{"type", "boolean"}};
    return is_yaml
               ? either(plain, text_like(any_case_of({"yes", "no", "on", "off", "true", "false"})))
               : plain;
  }
  Json forms = Json::array({{{"type", type.kind == Kind::integer ? "integer" : "number"},
                             {"minimum", to_json(Value::of_number(type, bounds.min))},
                             {"maximum", to_json(Value::of_number(type, bounds.max))}}});
  if (allows_relative && has_old) forms.push_back(text_like(relative_pattern));
  if (is_yaml) forms.push_back(text_like(number_pattern));
  return forms.size() == 1 ? forms.front() : Json{{"anyOf", forms}};
}

Json described(const Field& field, Json schema, Bounds bounds, const Value& old) {
  std::string text = field.help;
  const bool is_leaf = field.type->kind != Kind::table && field.type->kind != Kind::collection;
  if (is_leaf)
    text +=
        compose("{}Takes {}.", text.empty() ? "" : " ", describe_field(field, *field.type, bounds));
  if (is_leaf && old) text += compose(" Now: {}", json_of(old));
  if (!text.empty()) append_member(schema, "description", text);
  return schema;
}

std::string in_any_case(const Json& properties) {
  std::vector<std::string> keys;
  for (const auto& member : properties.items()) keys.push_back(member.key());
  return any_case_of(keys);
}

Json header_directive_schemas() {
  const Json word = {{"type", {"string", "number"}}};
  const Json words = either({{"type", "array"}, {"items", word}}, word);
  const Json mods = {{"type", {"array", "object", "string", "number"}}};
  return {{"$id", help("What other mods call this one.",
                       {{"type", {"string", "number"}}, {"pattern", "^[A-Za-z0-9._-]+$"}})},
          {"$version", help("Such as 1.2.0.", word)},
          {"$requires",
           help(R"(Mods that must be there, as a list of ids or as {id: ">=1.1 <2"}.)", mods)},
          {"$after", help("Mods that go first if they are there.", words)},
          {"$conflicts", help("Mods that must not be there.", mods)},
          {"$include", help("Files, folders and patterns that are parts of this mod.", words)},
          {"$allow", help("The codes of warnings to silence in this mod.", words)},
          {"$mode",
           help("What the entries here are, unless they say otherwise.", {{"enum", mode_names}})}};
}

Json entry_directive_schemas(bool may_add) {
  if (!may_add)
    return {{"$mode", help("With optional, it is skipped if it does not exist.",
                           {{"enum", {"edit", "optional"}}})}};
  return {{"$mode", help("Whether it is new, an edit, an edit if it exists, or a replacement.",
                         {{"enum", mode_names}})},
          {"$from", help("The id of the entry that this one starts as a copy of.",
                         {{"type", {"string", "number"}}})},
          {"$template", help("It is only there to be copied.", {{"type", "boolean"}})}};
}

}  // namespace rulepack::compiler
