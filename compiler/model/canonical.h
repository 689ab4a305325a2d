// Values as JSON. The compact form follows RFC 8785. Both hashes are defined on that form, so no
// byte of it may ever change.
#pragma once

#include <string>
#include <string_view>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

struct JsonStyle {
  bool gameplay_only = false;
  bool indented = false;
};

// An absent value is null.
void append_json(std::string& out, const Value& value);
void append_json_text(std::string& out, std::string_view text);
std::string json_of(const Value& value, JsonStyle style = {});

// {"game": ..., "rules": ...}
std::string document_of(std::string_view game, const Value& rules, JsonStyle style = {});

// A double, as ECMAScript writes it.
std::string number_text(double number);

// RFC 8785 orders keys by UTF-16 code units, which is not quite the order of UTF-8 bytes.
bool canonical_less(std::string_view a, std::string_view b);

}  // namespace rulepack::compiler
