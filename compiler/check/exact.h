// Reads JSON that rulepack itself wrote: patches, history, built-in baselines. Names and types must
// be exact, and no attribute is checked, since a later release might judge those otherwise.
#pragma once

#include <stdexcept>
#include <string_view>

#include "compiler/model/schema.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// The JSON does not fit the schema. The caller knows whose fault that is.
struct Misfit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Value read_exact(const Type& type, std::string_view json);
Value read_exact(const Type& type, const Node& json);

// Applies an RFC 7386 merge patch of the ruleset document. A whole document is such a patch too.
Value patch_document(const Value& rules, std::string_view patch);

}  // namespace rulepack::compiler
