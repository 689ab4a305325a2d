#include "compiler/model/derived_parts.h"

namespace rulepack::compiler {

Value without_derived_values(const Value& value, Arena& arena) {
  if (!value || !value.type().holds_derived) return value;
  const auto clear = [&](const Value& part, auto /*step*/) {
    return without_derived_values(part, arena);
  };
  Value result = value.kind() == Kind::collection
                     ? with_entries_changed(value, Entries(), arena, clear)
                     : with_parts_changed(value, arena, clear);
  for (const Derivation& each : value.type().derivations)
    result = arena.with(result, each.field->name, each.field->default_value);
  return result;
}

}  // namespace rulepack::compiler
