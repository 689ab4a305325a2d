// Reads JSON that rulepack itself wrote: patches, history, built-in baselines. Names and types must
// be exact, and no attribute is checked, since a later release might judge those otherwise.
#pragma once

#include <string_view>

#include "compiler/base/report.h"
#include "compiler/model/lookup.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// Whose fault it is if the data does not fit the schema. A Failure of this is thrown then, with the
// reason after the message.
struct FailureContext {
  Code code = codes::internal_error;
  std::string_view file = {};
  std::string_view message = "the built-in data is damaged";
};

Value read_exact(const Type& type, std::string_view json, const FailureContext& context = {});
Value read_exact(const Type& type, const Node& json, const FailureContext& context = {});

// Applies an RFC 7386 merge patch of the ruleset document. A whole document is such a patch too.
Value patch_document(const Value& rules, std::string_view patch, const FailureContext& context);

// The value under another version of its schema, by names. New fields take their defaults, and
// deprecated ones are left out. So is one that the type has never heard of, if `on_lost` is given:
// that gets its path. Otherwise such a field does not fit.
Value in_type(const Type& type, const Value& value, const FailureContext& context,
              const std::function<void(const Field&, const Trail&)>& on_lost = {});

}  // namespace rulepack::compiler
