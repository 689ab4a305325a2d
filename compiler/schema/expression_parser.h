// Reads a condition, such as that of a `check` attribute, in a subset of the Common Expression
// Language.
#pragma once

#include <stdexcept>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Its message says what is wrong with the condition.
struct BadCheck : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What the names in a condition stand for.
struct ConditionScope {
  const Type& table;
  const Type& root;
  const Field* key = nullptr;  // Null unless the table is a collection's row.
  bool has_other = false;      // Whether `other` names a second table of the same type.
};

// Throws BadCheck.
Expression parse_condition(std::string_view text, const ConditionScope& scope);

}  // namespace rulepack::compiler
