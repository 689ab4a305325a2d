#include "compiler/export/json.h"

#include "compiler/base/text.h"
#include "compiler/model/canonical.h"
#include "compiler/model/schema.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {

namespace {

// The text may be from a pack, and so need not be JSON, nor be of a depth that is safe to copy.
Json parsed(std::string_view text) {
  return parse_json_text(text) ? Json::parse(text) : Json(text);
}

Json converted(const Value& value, bool is_for_mod) {
  if (!value) return nullptr;
  if (value.kind() == Kind::boolean) return value.is_true();
  if (value.type().is_scalar() && value.text().empty()) return Json::parse(json_of(value));
  if (value.type().is_json && is_for_mod) return parsed(value.text());
  if (value.kind() == Kind::text || value.kind() == Kind::enumeration) return value.text();
  Json json = value.kind() == Kind::list ? Json::array() : Json::object();
  for (const Value& item : value.items()) json.push_back(converted(item, is_for_mod));
  for (const Entry& entry : value.entries())
    append_member(json, entry.id, converted(entry.value, is_for_mod));
  for (const Field& field : value.type().fields) {
    if (const Value& inner = value.fields()[field.index];
        inner && !(is_for_mod && field.is_derived()))
      append_member(json, field.name, converted(inner, is_for_mod));
  }
  return json;
}

}  // namespace

Json to_json(const Value& value) {
  return converted(value, false);
}

Json to_mod_json(const Value& value) {
  return converted(value, true);
}

Json& append_member(Json& object, std::string_view key, Json value) {
  auto& members = object.get_ref<Json::object_t&>();
  // The keys are const, so a vector that grew by itself would deep-copy every member.
  if (members.size() == members.capacity()) {
    Json::object_t larger;
    larger.reserve(2 * members.size() + 4);
    for (auto& member : members) larger.emplace_back(member.first, std::move(member.second));
    members.swap(larger);
  }
  return members.emplace_back(key, std::move(value)).second;
}

std::string json_text(const Json& json, bool indented) {
  std::string text = json.dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
  return indented ? printable_json(std::move(text)) + '\n' : text;
}

}  // namespace rulepack::compiler
