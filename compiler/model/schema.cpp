#include "compiler/model/schema.h"

#include <algorithm>
#include <stdexcept>

namespace rulepack::compiler {

const Field* Type::field(std::string_view field_name) const {
  // Few names in a table have the same length, so a scan mostly compares lengths.
  for (const Field& candidate : fields) {
    if (candidate.name == field_name) return &candidate;
  }
  return nullptr;
}

const Field& Type::known_field(std::string_view field_name) const {
  if (const Field* found = field(field_name)) return *found;
  throw std::logic_error(name + " has no field " + std::string(field_name));
}

const Field* Type::position_field() const {
  const auto found = std::ranges::find_if(fields, &Field::position);
  return found == fields.end() ? nullptr : &*found;
}

const Enumerator* Type::enumerator(double number) const {
  const auto found = std::ranges::lower_bound(enumerators, number, {}, &Enumerator::number);
  return found != enumerators.end() && found->number == number ? &*found : nullptr;
}

std::vector<Value> Type::blank_fields() const {
  std::vector<Value> values;
  values.reserve(fields.size());
  for (const Field& each : fields) values.push_back(each.default_value);
  return values;
}

Value Type::blank() const {
  if (is_scalar()) return Value::of_number(*this, 0);
  if (length > 0) return Value::of_items(*this, std::vector(length, element->blank()));
  if (kind == Kind::collection) return Value::of_entries(*this, {});
  return Value::of_items(*this, blank_fields());
}

}  // namespace rulepack::compiler
