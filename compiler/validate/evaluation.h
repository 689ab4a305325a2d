// The one evaluator of rules across fields. It serves the `check` and `derive` attributes, $where,
// and the rules that the built-in games write in the same language.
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
  std::string error = {};              // Such as "it divides by zero".
  Value value = {};                    // What a formula gave.
  std::size_t work = 0;  // One for each value that was read, and more for a long text.

  // The provenance of the reading that was set last, or else that of the table.
  Provenance last_written(const Value& table) const;
  // The end of a message that shows every reading and the error: ": near is 3 and far is 2".
  std::string facts() const;
};

Evaluation evaluate(const Expression& condition, const Operands& operands);

// Works out a formula as a value of that type. A whole number is rounded, with halves away from
// zero. The result is `fails` if the type cannot hold the value.
Evaluation compute(const Expression& formula, const Operands& operands, const Type& type,
                   Arena& arena);

}  // namespace rulepack::compiler
