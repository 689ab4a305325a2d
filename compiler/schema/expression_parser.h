// Reads the condition of a `check` attribute, or the formula of a `derive`, in a subset of the
// Common Expression Language.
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
  const Field* key = nullptr;       // Null unless the table is a collection's row.
  bool has_other = false;           // Whether `other` names a second table of the same type.
  bool takes_former_names = false;  // A mod's condition may be older than the schema.
};

// An attribute's value as a text to keep. Of one that is too long to parse, it copies only enough
// for the parser to refuse.
std::string expression_text(std::string_view value);

// Both throw BadCheck. A formula must give a value that a field of that type can take.
Expression parse_formula(std::string_view text, const ConditionScope& scope, const Type& type);
Expression parse_condition(std::string_view text, const ConditionScope& scope);

}  // namespace rulepack::compiler
