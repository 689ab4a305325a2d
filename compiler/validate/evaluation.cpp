#include "compiler/validate/evaluation.h"

#include <cmath>
#include <compare>
#include <forward_list>

#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/model/canonical.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

// A number, a boolean as 0 or 1, or a text. The parser ensures that operands have matching kinds.
struct Scalar {
  double number = 0;
  std::optional<Integer> whole = {};  // The same number, exactly, if it is an integer.
  bool is_float = false;              // It is compared at the precision of a float.
  std::string_view text = {};
};

Scalar scalar_of(Integer whole) {
  return {whole.to_double(), whole};
}

Scalar scalar_in(const Value& value) {
  if (!value) return scalar_of({});
  if (value.kind() == Kind::text || !value.text().empty()) return {.text = value.text()};
  return value.kind() == Kind::real ? Scalar{value.number()} : scalar_of(integer_in(value));
}

std::partial_ordering compare(const Scalar& a, const Scalar& b) {
  if (a.whole && b.whole)
    return *a.whole == *b.whole  ? std::partial_ordering::equivalent
           : *a.whole < *b.whole ? std::partial_ordering::less
                                 : std::partial_ordering::greater;
  const auto key = [&](const Scalar& each) {
    const bool rounds = (a.is_float || b.is_float) && !each.whole &&
                        std::abs(each.number) <= std::numeric_limits<float>::max();
    return std::pair(rounds ? static_cast<float>(each.number) : each.number, each.text);
  };
  return key(a) <=> key(b);
}

// Absent if the type cannot hold the scalar.
Value value_in(const Type& type, const Scalar& scalar, Arena& arena) {
  if (type.kind == Kind::text) return arena.text(type, scalar.text);
  if (type.kind == Kind::enumeration) return key_of_id(type, scalar.text);
  if (type.kind == Kind::boolean) return Value::of_number(type, scalar.number);
  if (type.kind == Kind::integer && scalar.whole) return value_of(type, scalar.whole);
  if (type.storage == Storage::f64) return Value::of_number(type, scalar.number);
  const auto number = Decimal::parse(number_text(scalar.number));
  if (!number) return {};
  return value_of(type, type.kind == Kind::integer ? number->rounded() : *number);
}

class Evaluator {
 public:
  Evaluator(const Operands& operands, bool rounds_floats)
      : on_(operands), rounds_floats_(rounds_floats) {}

  Evaluation run(const Expression& condition) { return verdict(is_true(condition)); }

  Evaluation run(const Expression& formula, const Type& type, Arena& arena) {
    const Scalar result = evaluate(formula);
    if (needs_absent_) found_.error.clear();  // The absent value may have been taken for a 0.
    if (needs_absent_ || !found_.error.empty()) return verdict(false);
    found_.value = value_in(type, result, arena);
    if (!found_.value) {
      found_.error = formatted("its type cannot hold {}", formula.kind == Kind::text
                                                              ? in_quotes(result.text)
                                                              : number_text(result.number));
    }
    return verdict(true);
  }

  bool has_read_float() const { return has_read_float_; }

 private:
  using Form = Expression::Form;

  Evaluation verdict(bool holds) {
    if (needs_absent_) {
      found_.result = Evaluation::Result::needs_absent_value;
    } else if (!holds || !found_.error.empty()) {
      found_.result = Evaluation::Result::fails;
    }
    return std::move(found_);
  }

  bool is_true(const Expression& expression) { return evaluate(expression).number != 0; }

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
    return collection ? Value::row_of(collection.type(), collection.find(id_of(owner))) : Value();
  }

  // An absent list is empty, but a list in an absent table is absent.
  Value look_up_list(const Expression& list) {
    if (!list.operands.empty() && !look_up(list.operands.front())) give_up();
    return look_up(list);
  }

  Scalar read(const Value& value) {
    Scalar scalar = scalar_in(value);
    found_.work += 1 + scalar.text.size() / 16;
    const bool is_float = value.kind() == Kind::real && value.type().storage == Storage::f32;
    has_read_float_ = has_read_float_ || is_float;
    scalar.is_float = rounds_floats_ && is_float;
    // A float's 1.1 is 1.10000002, and three times that would round to another float than 3.3 does.
    if (scalar.is_float && std::isfinite(scalar.number))
      scalar.number = Decimal::parse(json_of(value)).value().to_double();
    return scalar;
  }

  void give_up() { needs_absent_ = needs_absent_ || found_.error.empty(); }

  Scalar evaluate(const Expression& expression) {
    if (expression.form == Form::literal)
      return {expression.number, expression.whole, false, expression.text};
    if (expression.form == Form::id)
      return expression.kind == Kind::text ? Scalar{.text = on_.id}
                                           : scalar_in(key_of_id(*expression.type, on_.id));
    if (expression.form == Form::operation) return operate(expression);
    const Value value = look_up(expression);
    if (!value) give_up();
    return read(value);
  }

  std::size_t size_of(const Expression& operand) {
    if (operand.kind == Kind::text) return count_code_points(evaluate(operand).text);
    if (operand.form == Form::list) return operand.operands.size();
    const Value list = look_up_list(operand);
    return list.items().size() + list.entries().size();
  }

  bool is_in(const Scalar& item, const Expression& list) {
    if (list.form == Form::list)
      return std::ranges::any_of(list.operands, [&](const Expression& each) {
        return std::is_eq(compare(evaluate(each), item));
      });
    const Value values = look_up_list(list);
    const bool is_numbered =
        list.kind == Kind::collection && list.type->key.type->kind == Kind::integer;
    const std::string id = !is_numbered ? std::string(item.text)
                           : item.whole ? item.whole->text()
                                        : number_text(item.number);
    return values.entries().find(id) != nullptr ||
           std::ranges::any_of(values.items(), [&](const Value& each) {
             return std::is_eq(compare(read(each), item));
           });
  }

  Scalar operate(const Expression& expression) {
    const std::string_view name = expression.text;
    const std::vector<Expression>& operands = expression.operands;
    if (name == "?") return evaluate(operands[is_true(operands[0]) ? 1 : 2]);
    if (name == "size") return scalar_of({false, size_of(operands[0])});
    if (expression.kind == Kind::boolean) return {decide(name, operands) ? 1.0 : 0.0};
    const Scalar left = evaluate(operands[0]);
    const Scalar right = evaluate(operands[1]);
    return expression.kind == Kind::text ? concatenation(left.text, right.text)
                                         : arithmetic(name.front(), left, right, expression.kind);
  }

  // Each derived text of a chain could double the last, so there is a limit.
  Scalar concatenation(std::string_view left, std::string_view right) {
    constexpr std::size_t longest = 10'000;
    if (left.size() + right.size() <= longest)
      return {.text = texts_.emplace_front(left).append(right)};
    found_.error = formatted("it makes a text of more than {}", counted(longest, "byte"));
    return {};
  }

  bool decide(std::string_view name, const std::vector<Expression>& operands) {
    if (name == "has") return static_cast<bool>(look_up(operands[0]));
    if (name == "!") return !is_true(operands[0]);
    if (name == "&&") return is_true(operands[0]) && is_true(operands[1]);
    if (name == "||") return is_true(operands[0]) || is_true(operands[1]);
    const Scalar left = evaluate(operands[0]);
    if (name == "in") return is_in(left, operands[1]);
    const std::partial_ordering order = compare(left, evaluate(operands[1]));
    if (std::is_eq(order)) return is_one_of(name, {"==", "<=", ">="});
    return name == "!=" || (name.front() == '<' && std::is_lt(order)) ||
           (name.front() == '>' && std::is_gt(order));
  }

  Scalar arithmetic(char name, const Scalar& left, const Scalar& right, Kind kind) {
    const double a = left.number;
    const double b = right.number;
    if ((name == '/' || name == '%') && b == 0) {
      found_.error = "it divides by zero";
    } else if (kind == Kind::integer) {
      if (const auto result =
              left.whole && right.whole ? calculate(name, *left.whole, *right.whole) : std::nullopt)
        return scalar_of(*result);
      found_.error = "it overflows";
    } else {
      const double result = name == '+'   ? a + b
                            : name == '-' ? a - b
                            : name == '*' ? a * b
                            : name == '/' ? a / b
                                          : std::fmod(a, b);
      if (!std::isfinite(result)) found_.error = "it overflows";
      return {.number = result, .is_float = left.is_float || right.is_float};
    }
    return scalar_of({});
  }

  const Operands& on_;
  bool rounds_floats_;
  Evaluation found_;
  std::forward_list<std::string> texts_;  // Those that were joined from others.
  bool needs_absent_ = false;
  bool has_read_float_ = false;
};

}  // namespace

Provenance Evaluation::last_written(const Value& table) const {
  const auto rank = [](const Provenance& by) {
    return std::tuple(by.is_written, by.origin, by.place.offset);
  };
  Provenance last{start_of(table.place()), table.origin(), false};
  for (const auto& [name, read] : readings) {
    if (read.is_written() && rank(read.provenance()) >= rank(last)) last = read.provenance();
  }
  return last;
}

std::string Evaluation::facts() const {
  std::vector<std::string> all;
  for (const auto& [name, read] : readings) {
    if (read.kind() == Kind::table) continue;
    const std::string fact =
        formatted("{} is {}", name, read ? shortened(json_of(read), 60) : "absent");
    if (std::ranges::count(all, fact) == 0) all.push_back(fact);
  }
  if (!error.empty()) all.push_back(error);
  return all.empty() ? "" : ": " + joined(all, " and ");
}

Evaluation compute(const Expression& formula, const Operands& operands, const Type& type,
                   Arena& arena) {
  return Evaluator(operands, true).run(formula, type, arena);
}

Evaluation evaluate(const Expression& condition, const Operands& operands) {
  Evaluator evaluator(operands, false);
  Evaluation exact = evaluator.run(condition);
  if (exact.result != Evaluation::Result::fails || !evaluator.has_read_float()) return exact;
  // A float's 3.3 is not quite 3 * 1.1, but a float cannot tell the two apart. So a condition fails
  // only if it also fails at a float's precision.
  Evaluation rounded = Evaluator(operands, true).run(condition);
  return rounded.result == Evaluation::Result::holds ? rounded : exact;
}

}  // namespace rulepack::compiler
