// JSON as YAML that is pleasant to read, and means the same to rulepack and to any editor.
#pragma once

#include "compiler/export/json.h"

namespace rulepack::compiler {

// Short entries take one line each.
std::string yaml_text(const Json& object);
// A value alone, on one line, in a form that may also stand inside brackets.
std::string yaml_inline(const Json& value);
// One line, whatever its length: "key: {a: 1}".
std::string yaml_line(const std::string& key, const Json& value);

}  // namespace rulepack::compiler
