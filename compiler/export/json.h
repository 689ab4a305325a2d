// JSON for people and pipelines, through nlohmann/json. model/canonical.h writes the hashed JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

using Json = nlohmann::ordered_json;

// Numbers get the same digits as in a dump.
Json to_json(const Value& value);
// The same as a mod writes it. A `json` field has its value in place of its text, and derived
// fields are left out.
Json to_mod_json(const Value& value);

// Adds a member that is known to be new. Json's own operator[] would search the others first.
Json& append_member(Json& object, std::string_view key, Json value);

// Indented text ends in a line break. Invalid UTF-8, as in a file's name, is replaced.
std::string json_text(const Json& json, bool indented = true);

}  // namespace rulepack::compiler
