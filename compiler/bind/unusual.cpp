#include "compiler/bind/unusual.h"

#include <cmath>

#include "compiler/model/canonical.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

// A game's code is unlikely to expect an unnamed enum value, an infinity or a NaN, unless its own
// rules have one.
bool is_risky(const Value& value) {
  return (value.kind() == Kind::enumeration && value.text().empty()) ||
         !std::isfinite(value.number());
}

void gather_risky(const Field* field, const Value& value,
                  std::map<const Field*, std::vector<Value>>& found) {
  if (is_risky(value) && std::ranges::count(found[field], value) == 0)
    found[field].push_back(value);
  for (const Value& item : value.items()) gather_risky(field, item, found);
  for (const Entry& entry : value.entries()) {
    const Field& key = value.type().key;
    if (key.type->kind == Kind::enumeration)
      gather_risky(&key, key_of_id(*key.type, entry.id), found);
    gather_risky(value.type().bare, entry.value, found);
  }
  for (std::size_t i = 0; i < value.fields().size(); ++i)
    gather_risky(&value.type().fields[i], value.fields()[i], found);
}

bool is_known(const Binding& binding, const Field& field, const Value& value) {
  auto& unusual = binding.state->unusual;
  if (!unusual) gather_risky(nullptr, binding.earlier->rules, unusual.emplace());
  const std::vector<Value>& known = (*unusual)[&field];
  const Type* type = field.type;
  while (type && type->kind == Kind::list && !type->is_flags) type = type->element;
  if (!type || !type->is_flags)
    return value == field.default_value || std::ranges::count(known, value) > 0;
  std::uint64_t bits = value.bits();
  for (const Enumerator& each : type->element->enumerators) bits &= ~each.bits;
  for (const Value& each : known) bits &= ~each.bits();
  return bits == 0;
}

// "Sound.Bang", with or without a namespace before it.
Value constant_named(const Type& type, std::string_view text) {
  const std::size_t dot = text.rfind('.');
  if (dot == npos || dot == 0) return {};
  const std::string_view name = text.substr(text.rfind('.', dot - 1) + 1);
  if (type.kind == Kind::enumeration)
    return name.starts_with(type.name + '.') ? key_of_id(type, text.substr(dot + 1)) : Value();
  if (!type.constants) return {};
  const auto found = type.constants->find(name);
  return found == type.constants->end() ? Value() : integer_from(type, found->second);
}

Value unusual_real(const Type& type, std::string_view text) {
  if (const auto number = non_finite(text)) return Value::of_number(type, *number);
  const double number =
      text.size() > 15 || text.find_first_of("eE") != npos ? number_as(type, text).value_or(0) : 0;
  return std::isfinite(number) && !type.range.contains(number) ? Value::of_number(type, number)
                                                               : Value();
}

Value unusual_in(const Type& type, std::string_view text) {
  if (type.kind == Kind::real) return unusual_real(type, text);
  if (type.kind == Kind::boolean)
    return is_one_of(text, {"0", "1"}) ? Value::of_number(type, text == "1" ? 1 : 0) : Value();
  if (type.kind == Kind::integer && text.size() <= 15 && std::ranges::none_of(text, is_letter))
    return {};
  const Value value = integer_from(type, text);
  return value ? value : constant_named(type, text);
}

}  // namespace

std::optional<Value> bind_unusual(const Binding& binding, const Position& position,
                                  const Node& node, const Trail& at) {
  if (!binding.game.takes_flatc_forms || !position.type->is_scalar()) return std::nullopt;
  const std::string_view text = trimmed(node.text());
  // In a mod, +2 might be meant as two more. A baseline has nothing to add it to.
  if (!binding.is_mod() && text.size() > 1 && text[0] == '+' && is_digit(text[1]))
    return bind_scalar(binding, position,
                       Node(node.form(), node.place(), text.substr(1)).in(node.syntax()), at);
  const Value value = unusual_in(*position.type, text);
  if (!value) return std::nullopt;
  if (position.type->is_number() && !position.type->allows(position.bounds, value.number())) {
    binding.report_at(codes::out_of_range, node, at,
                      formatted("{} is {}, but must be {}", at.name(), describe(node),
                                describe_bounds(*position.type, position.bounds)));
    return Value();
  }
  if (binding.is_mod() && is_risky(value) && !is_known(binding, *position.field, value)) {
    binding.report_at(
        position.type->is_number() ? codes::out_of_range : codes::unknown_choice, node, at,
        formatted("{} is {}, which {}; a mod may write that only where the game itself has it",
                  at.name(), describe(node),
                  position.type->is_number() ? "is not finite" : "has no name"));
    return Value();
  }
  return value.by(binding.written_at(node));
}

}  // namespace rulepack::compiler
