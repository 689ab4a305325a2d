// Reads JSON that rulepack itself wrote: patches, history, built-in baselines. Names and types must
// be exact. Attributes such as `min` are not checked, since a later release might be stricter.
#pragma once

#include <string_view>

#include "compiler/base/report.h"
#include "compiler/model/lookup.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// The Failure to throw if the data does not fit the schema. The reason is appended to the message.
struct FailureContext {
  Code code = codes::internal_error;
  std::string_view file = {};
  std::string_view message = "the built-in data is damaged";
};

Value read_exact(const Type& type, std::string_view json, Arena& arena,
                 const FailureContext& context = {});
Value read_exact(const Type& type, const Node& json, Arena& arena,
                 const FailureContext& context = {});

// Applies an RFC 7386 merge patch of the ruleset document. A whole document is such a patch too.
Value patch_document(const Value& rules, std::string_view patch, Arena& arena,
                     const FailureContext& context);

// Converts a value to another version of its schema, matching fields by name or `was`. New fields
// take their defaults, and deprecated ones are dropped. A field that `type` lacks is an error,
// unless `on_lost` is given: then the field is dropped, and passed to `on_lost` with its path.
Value in_type(const Type& type, const Value& value, Arena& arena, const FailureContext& context,
              const std::function<void(const Field&, const Trail&)>& on_lost = {});

}  // namespace rulepack::compiler
