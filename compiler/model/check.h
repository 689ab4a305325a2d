// The `check` and `derive` attributes: expressions on a table's fields, parsed and typed.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "compiler/base/integer.h"
#include "compiler/model/value.h"

namespace rulepack::compiler {

struct Field;

struct Expression {
  enum class Form : std::uint8_t {
    literal,    // A number, a boolean as 0 or 1, or a text.
    list,       // [a, b]
    id,         // The entry's own key.
    other,      // A second table of the same type, for comparing two entries.
    item,       // The item of its operand, a list, at the index `number`.
    field,      // Of the table, or of its one operand.
    follow,     // The entry that its operand names in the collection `text`.
    operation,  // `text` is the operator or function.
  };

  Form form = Form::literal;
  Kind kind = Kind::absent;  // The kind of the result. An enum counts as text.
  std::string text = {};     // For a field: as it was written, such as "upgrade.price".
  std::vector<Expression> operands = {};
  double number = 0;
  const Field* field = nullptr;
  const Type* type = nullptr;         // Null unless the result is a value of the ruleset.
  std::optional<Integer> whole = {};  // A literal whole number, exactly.
  // For a field's name or a literal: its characters in the text that was parsed, while that lasts.
  std::string_view written = {};
};

inline bool follows_a_reference(const Expression& expression) {
  return expression.form == Expression::Form::follow ||
         std::ranges::any_of(expression.operands, follows_a_reference);
}

struct Check {
  std::string text;
  std::string field;  // The field that has the attribute, or "" if the table has it.
  Expression condition = {};
};

struct Derivation {
  const Field* field;
  Expression formula;
  // A formula that reads a derived field of another entry must wait until every entry has that
  // field, and so is worked out in a later pass over the rules.
  std::size_t pass = 0;
};

}  // namespace rulepack::compiler
