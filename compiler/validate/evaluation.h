// The one evaluator of rules across fields. It serves the `check` attribute, and the rules that the
// built-in games write in the same language.
#pragma once

#include <vector>

#include "compiler/model/check.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// What a condition is evaluated on.
struct Operands {
  const Value& rules;  // References are looked up here.
  const Value& table;
  std::string_view id = {};           // The table's id, if it is an entry.
  const Value& other = absent_value;  // See ConditionScope::has_other.
};

struct Evaluation {
  enum class Result : std::uint8_t { holds, fails, needs_absent_value };
  struct Reading {
    std::string_view name;  // As the condition writes it, such as "upgrade.price".
    Value value;
  };

  Result result = Result::holds;
  std::vector<Reading> readings = {};  // The fields that were read, in order.
  std::string_view error = {};         // Such as "it divides by zero".
};

Evaluation evaluate(const Expression& condition, const Operands& operands);

}  // namespace rulepack::compiler
