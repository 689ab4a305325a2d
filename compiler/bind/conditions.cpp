#include "compiler/bind/conditions.h"

#include "compiler/bind/former_names.h"
#include "compiler/bind/key_errors.h"
#include "compiler/schema/expression_parser.h"
#include "compiler/syntax/fixes.h"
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
    if (named && expression.written != named->name)
      warn_of_former_name(binding_.report, text_, expression.written, named->name, at_.path());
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
    if (expression.form != Form::literal || collection.empty()) return;
    const Rename* rename = collection_.names->renames().find(collection, expression.written);
    if (!rename) return doubt_id(expression, binding_.earlier->rules[collection]);
    warn_of_former_id(binding_, text_, expression.written, rename->to, *rename, at_);
    if (expression.kind == Kind::text) {
      expression.text = rename->to;
    } else if ((expression.whole = Integer::parse(rename->to))) {
      expression.number = expression.whole->to_double();
    }
  }

  // After != a misspelt id chooses every entry. Any other unknown id may be another mod's.
  void doubt_id(const Expression& literal, const Value& known) const {
    if (literal.kind != Kind::text || known.find(literal.text)) return;
    const std::string nearest = nearest_entry(binding_, known, literal.text);
    if (nearest.empty()) return;
    binding_.report.add_once(
        codes::doubtful_value, place_within(text_.place(), text_.text(), literal.written),
        at_.path(),
        formatted("no entry has the id {}{}", in_quotes(literal.text), did_you_mean(nearest)),
        respelling_within(text_.place(), text_.text(), literal.written, nearest));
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
  // YAML takes a ! with a space after it for a tag, and drops it.
  const Place place = text.place();
  if (dialect_of(text).has_yaml_traps && place.file &&
      trimmed(place.file->text().substr(0, place.offset)).ends_with(" !")) {
    binding.report_at(codes::bad_condition, text, at,
                      "YAML drops a ! at the start of a value, so put the condition in quotes");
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
  for (const Entry& entry : collection.finished->entries()) {
    const Value row = Value::row_of(type, entry.value);
    const Evaluation found = evaluate(*parsed->second, {binding.earlier->finished, row, entry.id});
    binding.expand({found.work / 16, 0}, condition);  // It may have searched a long list.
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
