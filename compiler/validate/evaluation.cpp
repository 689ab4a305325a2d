#include "compiler/validate/evaluation.h"

#include <cmath>

#include "compiler/base/text.h"
#include "compiler/model/canonical.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

// A number, a boolean as 0 or 1, or a text. The parser ensures that operands have matching kinds.
using Scalar = std::pair<double, std::string_view>;

Scalar scalar_of(const Value& value) {
  return value.text().empty() ? Scalar(value.number(), "") : Scalar(0, value.text());
}

class Evaluator {
 public:
  explicit Evaluator(const Operands& operands) : on_(operands) {}

  Evaluation run(const Expression& condition) {
    const bool holds = is_true(condition);
    if (needs_absent_) {
      found_.result = Evaluation::Result::needs_absent_value;
    } else if (!holds || !found_.error.empty()) {
      found_.result = Evaluation::Result::fails;
    }
    return std::move(found_);
  }

 private:
  using Form = Expression::Form;

  bool is_true(const Expression& expression) { return evaluate(expression).first != 0; }

  Value look_up(const Expression& expression) {
    if (expression.form == Form::other) return on_.other;
    const Value owner =
        expression.operands.empty() ? on_.table : look_up(expression.operands.front());
    if (!owner) return {};
    if (expression.form == Form::item) {
      const bool has_it = expression.number < static_cast<double>(owner.items().size());
      return has_it ? owner.items()[static_cast<std::size_t>(expression.number)] : Value();
    }
    if (expression.form == Form::field) {
      const Value& value = owner.fields()[expression.field->index];
      found_.readings.push_back({expression.text, value});
      return value;
    }
    const Value& collection = on_.rules[expression.text];
    const Value& entry = collection.find(id_of(owner));
    return entry && collection.type().bare ? Value::of_fields(*expression.type, {entry}) : entry;
  }

  // An absent list is empty, but a list in an absent table is absent.
  Value look_up_list(const Expression& list) {
    if (!list.operands.empty() && !look_up(list.operands.front())) give_up();
    return look_up(list);
  }

  void give_up() { needs_absent_ = needs_absent_ || found_.error.empty(); }

  Scalar evaluate(const Expression& expression) {
    if (expression.form == Form::literal) return {expression.number, expression.text};
    if (expression.form == Form::id)
      return expression.kind == Kind::text ? Scalar(0, on_.id)
                                           : scalar_of(key_of_id(*expression.type, on_.id));
    if (expression.form == Form::operation) return operate(expression);
    const Value value = look_up(expression);  // The ruleset keeps its text alive.
    if (!value) give_up();
    return scalar_of(value);
  }

  std::size_t size_of(const Expression& operand) {
    if (operand.kind == Kind::text) return count_code_points(evaluate(operand).second);
    if (operand.form == Form::list) return operand.operands.size();
    const Value list = look_up_list(operand);
    return list.items().size() + list.entries().size();
  }

  bool is_in(const Scalar& item, const Expression& list) {
    if (list.form == Form::list)
      return std::ranges::any_of(list.operands,
                                 [&](const Expression& each) { return evaluate(each) == item; });
    const Value values = look_up_list(list);
    const bool is_numbered =
        list.kind == Kind::collection && list.type->key.type->kind == Kind::integer;
    return values.entries().find(is_numbered ? number_text(item.first)
                                             : std::string(item.second)) != nullptr ||
           std::ranges::count(values.items(), item, scalar_of) > 0;
  }

  Scalar operate(const Expression& expression) {
    const std::string_view name = expression.text;
    const std::vector<Expression>& operands = expression.operands;
    if (name == "?") return evaluate(operands[is_true(operands[0]) ? 1 : 2]);
    if (name == "size") return {static_cast<double>(size_of(operands[0])), ""};
    if (expression.kind == Kind::boolean) return {decide(name, operands) ? 1 : 0, ""};
    const double left = evaluate(operands[0]).first;
    return {calculate(name.front(), left, evaluate(operands[1]).first, expression.kind), ""};
  }

  bool decide(std::string_view name, const std::vector<Expression>& operands) {
    if (name == "has") return static_cast<bool>(look_up(operands[0]));
    if (name == "!") return !is_true(operands[0]);
    if (name == "&&") return is_true(operands[0]) && is_true(operands[1]);
    if (name == "||") return is_true(operands[0]) || is_true(operands[1]);
    const Scalar left = evaluate(operands[0]);
    if (name == "in") return is_in(left, operands[1]);
    const Scalar right = evaluate(operands[1]);
    if (std::isnan(left.first) || std::isnan(right.first)) return name == "!=";
    if (left == right) return is_one_of(name, {"==", "<=", ">="});
    return name == "!=" || name.front() == (left < right ? '<' : '>');
  }

  double calculate(char name, double a, double b, Kind kind) {
    if ((name == '/' || name == '%') && b == 0) {
      found_.error = "it divides by zero";
      return 0;
    }
    const double remainder =
        name == '%' || (name == '/' && kind == Kind::integer) ? std::fmod(a, b) : 0;
    const double result = name == '+'   ? a + b
                          : name == '-' ? a - b
                          : name == '*' ? a * b
                          : name == '/' ? (a - remainder) / b
                                        : remainder;
    if (kind == Kind::integer ? !Bounds().contains(result) : !std::isfinite(result))
      found_.error = "it overflows";
    return result;
  }

  const Operands& on_;
  Evaluation found_;
  bool needs_absent_ = false;
};

}  // namespace

Evaluation evaluate(const Expression& condition, const Operands& operands) {
  return Evaluator(operands).run(condition);
}

}  // namespace rulepack::compiler
