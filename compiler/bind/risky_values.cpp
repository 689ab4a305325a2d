// A game's code is unlikely to expect an unnamed enum value, an infinity or a NaN. A mod may write
// one only in a field where the rules have it already.

#include <cmath>

#include "compiler/bind/doubts.h"
#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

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
  auto& risky = binding.state->risky;
  if (!risky) gather_risky(nullptr, binding.earlier->rules, risky.emplace());
  const std::vector<Value>& known = (*risky)[&field];
  const Type* type = field.type;
  while (type && type->kind == Kind::list && !type->is_flags) type = type->element;
  if (!type || !type->is_flags)
    return value == field.default_value || std::ranges::count(known, value) > 0;
  std::uint64_t bits = value.bits();
  for (const Enumerator& each : type->element->enumerators) bits &= ~each.bits;
  for (const Value& each : known) bits &= ~each.bits();
  return bits == 0;
}

}  // namespace

bool refuse_risky(const Binding& binding, const Field& field, const Value& value, const Node& node,
                  const Trail& at) {
  if (!binding.is_mod() || !is_risky(value) || is_known(binding, field, value)) return false;
  const bool is_number = value.type().is_number();
  binding.report_at(
      is_number ? codes::out_of_range : codes::unknown_choice, node, at,
      formatted("{} is {}, which {}; a mod may write that only where the game itself has it",
                at.name(), describe(node), is_number ? "is not finite" : "has no name"));
  return true;
}

}  // namespace rulepack::compiler
