#include "compiler/export/json_schema_scalars.h"

#include "compiler/export/starter.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

// An empty path names no file. A pattern has no flag for letter case, so each letter has both.
std::string extension_pattern(const Field& field) {
  std::string pattern = "^$";
  for (const std::string& extension : field.extensions) {
    pattern += "|";
    for (const char c : extension)
      pattern += is_letter(c) ? formatted("[{}{}]", c, static_cast<char>(c - 'a' + 'A'))
                              : formatted("[{}]", c);
    pattern += "$";
  }
  return pattern;
}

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
    if (is_reserved(word)) continue;
    if (!pattern.empty()) pattern += '|';
    for (const char c : folded(word))
      pattern += is_letter(c) ? std::string{'[', static_cast<char>(c - 'a' + 'A'), c, ']'}
                 : contains(R"(\^$.|?*+()[]{}/)", {&c, 1}) ? std::string{'\\', c}
                                                           : std::string(1, c);
  }
  return "^(" + pattern + ")$";
}

Json value_schema(Directive::Takes takes, bool may_add) {
  using Takes = Directive::Takes;
  Json word = {{"type", {"string", "number"}}};
  switch (takes) {
    case Takes::word:
    case Takes::entry_id: return word;
    case Takes::words:
    case Takes::warning_codes: return either({{"type", "array"}, {"items", word}}, word);
    case Takes::mod_id: return {{"type", word["type"]}, {"pattern", "^[A-Za-z0-9._-]+$"}};
    case Takes::mod_ranges: return {{"type", {"array", "object", "string", "number"}}};
    case Takes::mode:
      return {{"enum",
               may_add ? Json(mode_names) : Json{name_of(Mode::edit), name_of(Mode::optional)}}};
    case Takes::condition: return {{"type", {"string", "boolean"}}};
    case Takes::flag: return {{"type", "boolean"}};
    default: return Json::object();
  }
}

}  // namespace

Json either(Json first, Json second) {
  return {{"anyOf", Json::array({std::move(first), std::move(second)})}};
}

Json or_null(Json schema) {
  return either(std::move(schema), {{"type", "null"}});
}

Json ScalarSchemas::of(const Field& field, const Type& type, Bounds bounds, bool has_old) const {
  // An editor types a bare YAML scalar by its looks, whereas rulepack goes by the field.
  const bool is_loose = !dialect.is_for_programs;
  if (type.is_json) return Json::object();
  if (type.kind == Kind::text) {
    Json schema = {
        {"type", is_loose ? Json::array({"string", "number", "boolean"}) : Json("string")}};
    // An editor keeps the line break at the end of a block, which rulepack drops.
    if (field.max_length != Field::unlimited)
      schema["maxLength"] = field.max_length + (is_loose ? 1 : 0);
    if (field.mark == Mark::file)
      schema["allOf"] = Json::array({Json{{"pattern", extension_pattern(field)}}});
    if (field.line) schema["pattern"] = formatted("{}{}$", line_pattern, is_loose ? "\\n*" : "");
    if (!field.ref.empty() && baseline.type().field(field.ref)->mods == ModPolicy::edit) {
      for (const Entry& entry : baseline[field.ref].entries()) schema["enum"].push_back(entry.id);
    }
    return schema;
  }
  if (type.kind == Kind::enumeration) {
    std::vector<std::string> names;
    for (const Enumerator& each : type.enumerators) names.push_back(each.name);
    const Json exact = {{"enum", names}};
    return is_loose ? either(exact, text_like(any_case_of(names))) : exact;
  }
  if (type.kind == Kind::boolean) {
    const Json plain = {{"type", "boolean"}};
    return dialect.has_switch_words
               ? either(plain, text_like(any_case_of({"yes", "no", "on", "off", "true", "false"})))
               : plain;
  }
  Json forms = Json::array({{{"type", type.kind == Kind::integer ? "integer" : "number"},
                             {"minimum", to_json(Value::of_number(type, bounds.min))},
                             {"maximum", to_json(Value::of_number(type, bounds.max))}}});
  if (allows_relative && has_old) forms.push_back(text_like(relative_pattern));
  if (is_loose) forms.push_back(text_like(number_pattern));
  return forms.size() == 1 ? forms.front() : Json{{"anyOf", forms}};
}

Json described(const Field& field, Json schema, Bounds bounds, const Value& old) {
  std::string text = field.help;
  const bool is_leaf = field.type->kind != Kind::table && field.type->kind != Kind::collection;
  if (is_leaf)
    text += formatted("{}Takes {}.", text.empty() ? "" : " ",
                      describe_field(field, *field.type, bounds));
  if (is_leaf && old) text += formatted(" Now: {}", json_of(old));
  if (!text.empty()) append_member(schema, "description", text);
  return schema;
}

std::string in_any_case(const Json& properties) {
  std::vector<std::string> keys;
  for (const auto& member : properties.items()) keys.push_back(member.key());
  return any_case_of(keys);
}

Json directive_schema(const Directive& directive, bool may_add) {
  Json schema = value_schema(directive.takes, may_add);
  schema["description"] = directive.help;
  return schema;
}

}  // namespace rulepack::compiler
