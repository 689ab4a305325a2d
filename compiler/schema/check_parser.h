// Reads a `check` attribute, in a subset of the Common Expression Language.
#pragma once

#include <stdexcept>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Its message says what is wrong with the condition.
struct BadCheck : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `key` is the name of the table's key, if it is a collection's row. Throws BadCheck.
Expression parse_check(std::string_view text, const Type& table, std::string_view key,
                       const Type& root);

}  // namespace rulepack::compiler
