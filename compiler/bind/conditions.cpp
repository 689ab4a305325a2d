#include "compiler/bind/conditions.h"

#include "compiler/bind/former_names.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/validate/evaluation.h"

namespace rulepack::compiler {
namespace {

// Warns of the former names in a condition, and gives its literals the present ids.
class ConditionUpdater {
 public:
  ConditionUpdater(const Binding& binding, const Position& collection, const Node& text,
                   const Trail& at)
      : binding_(binding), collection_(collection), text_(text), at_(at) {}

  void update(Expression& expression) const {
    const Field* named = expression.form == Form::id ? &collection_.type->key : expression.field;
    if (named && expression.written != named->name) warn(expression, named->name);
    std::vector<Expression>& operands = expression.operands;
    if (expression.form == Form::operation && is_one_of(expression.text, {"==", "!=", "in"})) {
      update_ids(operands[0], collection_named_by(operands[1]));
      update_ids(operands[1], collection_named_by(operands[0]));
    }
    for (Expression& operand : operands) update(operand);
  }

 private:
  using Form = Expression::Form;

  // The root's collection whose ids the expression holds, or "".
  std::string_view collection_named_by(const Expression& expression) const {
    if (expression.form == Form::item) return collection_named_by(expression.operands.front());
    if (expression.form == Form::field)
      return expression.kind == Kind::collection ? expression.type->key.ref : expression.field->ref;
    if (expression.form != Form::id) return "";
    const std::string& referred = collection_.type->key.ref;
    return referred.empty() && collection_.field->is_in_root ? collection_.field->name : referred;
  }

  void update_ids(Expression& expression, std::string_view collection) const {
    if (expression.form == Form::list) {
      for (Expression& item : expression.operands) update_ids(item, collection);
    }
    const Rename* rename = expression.form == Form::literal
                               ? collection_.names->renames().find(collection, expression.written)
                               : nullptr;
    if (!rename) return;
    warn(expression, rename->to);
    if (expression.kind == Kind::text) {
      expression.text = rename->to;
    } else if ((expression.whole = Integer::parse(rename->to))) {
      expression.number = expression.whole->to_double();
    }
  }

  void warn(const Expression& expression, std::string_view current) const {
    warn_of_former_name(binding_.report, text_, expression.written, current, at_.path());
  }

  const Binding& binding_;
  const Position& collection_;
  const Node& text_;
  const Trail& at_;
};

std::optional<Expression> read_condition(const Binding& binding, const Position& collection,
                                         const Node& text, const Trail& at) {
  if (!text.is_text() && text.form() != Form::boolean) {
    refuse_form(binding, text, at, R"(a condition in quotes, such as "price > 10")");
    return std::nullopt;
  }
  const Type& type = *collection.type;
  try {
    Expression condition = parse_condition(text.text(), {.table = *type.row,
                                                         .root = binding.earlier->rules.type(),
                                                         .key = &type.key,
                                                         .takes_former_names = true});
    ConditionUpdater(binding, collection, text, at).update(condition);
    return condition;
  } catch (const BadCheck& error) {
    binding.report_at(codes::bad_condition, text, at,
                      formatted("the condition {} is wrong: {}", describe(text), error.what()));
    return std::nullopt;
  }
}

}  // namespace

std::vector<const Entry*> entries_where(const Binding& binding, const Position& collection,
                                        const Node& condition, const Trail& at) {
  const Type& type = *collection.type;
  const Trail all = at / directives::all.name;
  const Trail inside = all / directives::where.name;
  const auto [parsed, is_new] = binding.state->conditions.try_emplace({&condition, &type});
  if (is_new) parsed->second = read_condition(binding, collection, condition, inside);
  if (!parsed->second) return {};
  // A long condition costs about as much as a value for each of its terms.
  binding.expand(Weight{1 + condition.text().size() / 32, 0} * collection.old->entries().size(),
                 condition);
  std::vector<const Entry*> chosen;
  for (const Entry& entry : collection.old->entries()) {
    const Value row = Value::row_of(type, entry.value);
    const Evaluation found = evaluate(*parsed->second, {binding.earlier->rules, row, entry.id});
    if (found.result == Evaluation::Result::holds) chosen.push_back(&entry);
    if (found.result != Evaluation::Result::fails || found.error.empty()) continue;
    binding.report_at(codes::bad_condition, condition, inside,
                      formatted("the condition cannot be worked out for {}{}",
                                (at / entry.id).name(), found.facts()));
    return {};
  }
  binding.note_effect(condition, !chosen.empty(), [&] {
    return diagnose(
        codes::no_effect, condition.place(), inside.path(),
        formatted("no entry of {} meets the condition {}", at.name(), describe(condition)));
  });
  return chosen;
}

}  // namespace rulepack::compiler
