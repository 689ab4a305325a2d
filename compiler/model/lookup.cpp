#include "compiler/model/lookup.h"

namespace rulepack::compiler {

const Value& value_at(const Value& root, PathView path) {
  const Value* value = &root;
  for (const auto& [key, index] : path) {
    if (index && *index >= value->items().size()) return absent_value;
    value = index ? &value->items()[*index] : &value->find(key);
  }
  return *value;
}

std::optional<Slot> slot_at(const Type& root, PathView path) {
  Slot slot{nullptr, &root};
  for (const auto& [key, index] : path) {
    if (slot.type->kind == (index ? Kind::list : Kind::collection)) {
      slot = {&entry_field(*slot.field), slot.type->element};
    } else if (const Field* field = slot.type->field(key)) {
      slot = {field, field->type};
    } else {
      return std::nullopt;
    }
  }
  return slot;
}

}  // namespace rulepack::compiler
