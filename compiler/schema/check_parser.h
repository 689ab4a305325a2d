// Reads a `check` attribute, in a subset of the Common Expression Language.
#pragma once

#include <stdexcept>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Its message says what is wrong with the condition.
struct BadCheck : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `key` is null unless the table is a collection's row. Throws BadCheck.
Expression parse_check(std::string_view text, const Type& table, const Field* key,
                       const Type& root);

}  // namespace rulepack::compiler
