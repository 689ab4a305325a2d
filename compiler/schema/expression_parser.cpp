#include "compiler/schema/expression_parser.h"

#include "compiler/base/decimal.h"
#include "compiler/base/report.h"

namespace rulepack::compiler {
namespace {

// These limits bound the depth of the tree, and so the stack of any walk over it.
constexpr std::size_t longest_check = 1000;
constexpr int deepest_check = 32;

// Operators from the loosest to the tightest. "<=" must come before its prefix "<".
const std::array<std::vector<std::string_view>, 5> operator_levels{
    {{"||"}, {"&&"}, {"==", "!=", "<=", ">=", "<", ">", "in"}, {"+", "-"}, {"*", "/", "%"}}};

bool is_numeric(Kind kind) {
  return kind == Kind::integer || kind == Kind::real;
}

Kind result_kind(const Type& type) {
  return type.kind == Kind::enumeration ? Kind::text : type.kind;
}

class CheckParser {
 public:
  CheckParser(std::string_view text, const ConditionScope& scope) : rest_(text), scope_(scope) {}

  Expression parse(const Type& wanted) {
    require(rest_.size() <= longest_check, "it has more than 1,000 bytes");
    Expression whole = conditional();
    if (const std::string_view left = trimmed(rest_); !left.empty())
      throw BadCheck(formatted("{} is unexpected{}", in_quotes(left), operator_advice()));
    require(wanted.is_number() ? is_numeric(whole.kind) : whole.kind == result_kind(wanted),
            wanted.is_number()             ? "it must give a number"
            : wanted.kind == Kind::boolean ? "it must give true or false"
                                           : "it must give a text");
    return whole;
  }

 private:
  using Form = Expression::Form;

  static void require(bool holds, const std::string& problem) {
    if (!holds) throw BadCheck(problem);
  }

  static Expression operation(std::string_view name, Kind kind, std::vector<Expression> operands) {
    return {Form::operation, kind, std::string(name), std::move(operands)};
  }

  std::string_view next_word() {
    rest_ = trimmed(rest_);
    return {rest_.begin(), std::ranges::find_if_not(rest_, is_name_character)};
  }

  bool take(std::string_view token) {
    const std::string_view word = next_word();
    if (is_letter(token.front()) ? word != token : !rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view operator_advice() {
    if (take("=")) return "; to compare, write ==";
    if (take("and")) return "; write && for and";
    return take("or") ? "; write || for or" : "";
  }

  void expect(std::string_view token) { require(take(token), formatted("it lacks a {}", token)); }

  Expression conditional() {
    require(++depth_ <= deepest_check, "it nests too deeply");
    Expression result = binary(0);
    if (take("?")) {
      Expression yes = conditional();
      expect(":");
      Expression no = conditional();
      require(result.kind == Kind::boolean, "true or false must stand before ?");
      make_comparable(yes, no);
      const Kind kind = yes.kind == no.kind ? yes.kind : Kind::real;
      result = operation("?", kind, {std::move(result), std::move(yes), std::move(no)});
    }
    --depth_;
    return result;
  }

  Expression binary(std::size_t level) {
    if (level == operator_levels.size()) return unary();
    Expression left = binary(level + 1);
    const auto& names = operator_levels[level];
    while (true) {
      const auto name =
          std::ranges::find_if(names, [&](std::string_view each) { return take(each); });
      if (name == names.end()) return left;
      Expression right = binary(level + 1);
      const Kind kind = kind_of(*name, left, right);
      left = operation(*name, kind, {std::move(left), std::move(right)});
    }
  }

  // A literal takes the type of the field that it meets, so that 0.1 equals a float's 0.1.
  static void fit_literal(Expression& literal, const Type* type) {
    if (literal.form != Form::literal || !type) return;
    if (type->storage == Storage::f32 && type->range.contains(literal.number)) {
      literal.number = static_cast<float>(literal.number);
      literal.whole.reset();
    }
    if (type->kind != Kind::enumeration) return;
    require(std::ranges::count(type->enumerators, literal.text, &Enumerator::name) > 0,
            formatted("{} has no {}{}", type->name, in_quotes(literal.text),
                      did_you_mean(
                          Speller().nearest(literal.text, type->enumerators, &Enumerator::name))));
  }

  static void make_comparable(Expression& a, Expression& b) {
    require(a.kind != Kind::list && b.kind != Kind::list,
            "a list cannot be compared; to look for an item, write 'item' in list");
    require((is_numeric(a.kind) && is_numeric(b.kind)) ||
                (a.kind == b.kind && (a.kind == Kind::text || a.kind == Kind::boolean)),
            "only two numbers, two texts or two booleans go together");
    fit_literal(a, b.type);
    fit_literal(b, a.type);
  }

  static void check_membership(Expression& item, Expression& list) {
    require(list.kind == Kind::list || list.kind == Kind::collection, "a list must stand after in");
    if (list.form == Form::list) {
      for (Expression& each : list.operands) make_comparable(item, each);
      return;
    }
    const Type* element = list.kind == Kind::list ? list.type->element : list.type->key.type;
    Expression each{.form = Form::field, .kind = result_kind(*element), .type = element};
    make_comparable(item, each);
  }

  static Kind kind_of(std::string_view name, Expression& left, Expression& right) {
    if (name == "in") {
      check_membership(left, right);
    } else if (is_one_of(name, {"&&", "||"})) {
      require(left.kind == Kind::boolean && right.kind == Kind::boolean,
              formatted("{} takes true or false", name));
    } else if (name == "+" && left.kind == Kind::text && right.kind == Kind::text) {
      return Kind::text;
    } else if (is_one_of(name, {"+", "-", "*", "/", "%"})) {
      require(is_numeric(left.kind) && is_numeric(right.kind), formatted("{} takes numbers", name));
      return left.kind == right.kind ? left.kind : Kind::real;
    } else {
      make_comparable(left, right);
    }
    return Kind::boolean;
  }

  Expression unary() {
    const bool is_not = take("!");
    if (!is_not && !take("-")) return primary();
    require(++depth_ <= deepest_check, "it nests too deeply");
    Expression operand = unary();
    --depth_;
    require(is_not ? operand.kind == Kind::boolean : is_numeric(operand.kind),
            is_not ? "! takes true or false" : "- takes a number");
    const Kind kind = operand.kind;
    if (is_not) return operation("!", kind, {std::move(operand)});
    if (operand.form != Form::literal)
      return operation("-", kind, {{.kind = kind, .whole = Integer()}, std::move(operand)});
    operand.number = -operand.number;
    if (operand.whole) operand.whole = -*operand.whole;
    return operand;
  }

  Expression primary() {
    const std::string_view word = next_word();
    if (!word.empty()) return is_digit(word.front()) ? number() : named(word);
    if (rest_.starts_with('\'') || rest_.starts_with('"')) return quoted_text();
    if (take("[")) {
      Expression list{Form::list, Kind::list};
      while (!take("]")) {
        if (!list.operands.empty()) expect(",");
        list.operands.push_back(conditional());
      }
      return list;
    }
    require(take("("),
            rest_.empty() ? "it ends too soon" : formatted("{} is unexpected", in_quotes(rest_)));
    Expression inner = conditional();
    expect(")");
    return inner;
  }

  Expression number() {
    std::size_t size = 1;
    const auto is_part = [&](char c) {
      return is_name_character(c) || c == '.' ||
             ((c == '-' || c == '+') && (rest_[size - 1] == 'e' || rest_[size - 1] == 'E'));
    };
    while (size < rest_.size() && is_part(rest_[size])) ++size;
    const std::string_view text = take_prefix(rest_, size);
    const auto decimal = Decimal::parse(text);
    if (!decimal) throw BadCheck(formatted("{} is not a number", in_quotes(text)));
    return {.kind = std::ranges::all_of(text, is_digit) ? Kind::integer : Kind::real,
            .number = decimal->to_double(),
            .whole = decimal->to_integer(),
            .written = text};
  }

  Expression quoted_text() {
    const std::size_t end = rest_.find(rest_.front(), 1);
    require(end != npos, "a quote is never closed");
    const std::string_view text = take_prefix(rest_, end + 1).substr(1, end - 1);
    require(!contains(text, "\\"), "a text may have no escapes");
    return {.kind = Kind::text, .text = std::string(text), .written = text};
  }

  Expression named(std::string_view word) {
    rest_.remove_prefix(word.size());
    if (is_one_of(word, {"true", "false"}))
      return {.kind = Kind::boolean, .number = word == "true" ? 1.0 : 0.0};
    if (take("(")) return call(word);
    if (const Field* key = scope_.key; key && is_name_of(*key, word))
      return {
          .form = Form::id, .kind = result_kind(*key->type), .type = key->type, .written = word};
    Expression result =
        scope_.has_other && word == "other"
            ? Expression{Form::other, Kind::table, "other", {}, 0, nullptr, &scope_.table}
            : field_of(scope_.table, word, "");
    const Field* last = result.field;  // Its ref applies to its items too.
    while (true) {
      if (result.kind == Kind::list && take("[")) {
        result = item_of(std::move(result));
      } else if (take(".")) {
        result = field_after_dot(std::move(result), last);
        last = result.field;
      } else {
        return result;
      }
    }
  }

  Expression field_after_dot(Expression owner, const Field* owners_field) {
    const std::string_view name = take_prefix(rest_, next_word().size());
    const std::string above = owner.text + '.';
    if (owner.kind != Kind::list && owners_field && !owners_field->ref.empty()) {
      const std::string& collection = owners_field->ref;
      const Type* row = scope_.root.known_field(collection).type->row;
      owner = {Form::follow, Kind::table, collection, {std::move(owner)}, 0, nullptr, row};
    }
    require(owner.kind == Kind::table,
            formatted("only a table or a ref has fields, as in {}{}", above, name));
    Expression inner = field_of(*owner.type, name, above);
    inner.operands.push_back(std::move(owner));
    return inner;
  }

  Expression item_of(Expression list) {
    const Type& type = *list.type->element;
    const Expression index = primary();
    require(index.form == Form::literal && index.kind == Kind::integer,
            "an index must be a whole number");
    expect("]");
    return {Form::item, result_kind(type), formatted("{}[{}]", list.text, index.written),
            {list},     index.number,      nullptr,
            &type};
  }

  bool is_name_of(const Field& field, std::string_view name) const {
    return name == field.name ||
           (scope_.takes_former_names && std::ranges::count(field.was, name) > 0);
  }

  Expression field_of(const Type& table, std::string_view name, std::string_view above) const {
    const auto other = table.other_names.find(name);
    const bool is_former = other != table.other_names.end() && is_name_of(*other->second, name);
    const Field* field = is_former ? other->second : table.field(name);
    if (!field) {
      throw BadCheck(formatted("{} has no field {}{}", table.name, in_quotes(name),
                               did_you_mean(Speller().nearest(name, table.fields, &Field::name))));
    }
    return {Form::field,
            result_kind(*field->type),
            formatted("{}{}", above, name),
            {},
            0,
            field,
            field->type,
            {},
            name};
  }

  Expression call(std::string_view name) {
    require(is_one_of(name, {"has", "size"}),
            formatted("its functions are has and size, not {}", name));
    Expression operand = conditional();
    expect(")");
    if (name == "has") {
      require(operand.form == Form::field, "has takes a field");
      return operation(name, Kind::boolean, {std::move(operand)});
    }
    require(operand.kind == Kind::text || operand.kind == Kind::list ||
                operand.kind == Kind::collection,
            "size takes a list or a text");
    return operation(name, Kind::integer, {std::move(operand)});
  }

  std::string_view rest_;
  const ConditionScope& scope_;
  int depth_ = 0;
};

}  // namespace

std::string expression_text(std::string_view value) {
  return with_invalid_utf8_replaced(value.substr(0, longest_check + 1));
}

Expression parse_formula(std::string_view text, const ConditionScope& scope, const Type& type) {
  return CheckParser(text, scope).parse(type);
}

Expression parse_condition(std::string_view text, const ConditionScope& scope) {
  static const Type boolean{Kind::boolean};
  return parse_formula(text, scope, boolean);
}

}  // namespace rulepack::compiler
