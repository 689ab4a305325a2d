#include "compiler/language/permissions.h"

namespace rulepack::compiler {

bool is_needed(const Field& field) {
  if (field.is_derived()) return false;
  const bool default_is_out = field.type->is_number() && field.default_value &&
                              !field.type->allows(field.bounds, field.default_value.number());
  return field.required ||
         (field.type->kind == Kind::list && field.min_items > 0 && !field.default_value) ||
         (default_is_out && !field.position);
}

bool is_available(const Position& table, const Field& field) {
  return may_add(table) || !*table.old || table.old->fields()[field.index] ||
         field.type->is_container() || table.type->is_union;
}

bool may_erase(const Position& table, const Field& field) {
  return table.policy && may_add(table) && !is_needed(field) && !field.position;
}

}  // namespace rulepack::compiler
