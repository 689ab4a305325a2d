// Turns settings into edits of a value that exists, as far as the `mods` attribute allows.
#pragma once

#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

// The policy of the nearest collection. Outside any, every field can be set and none removed.
using Policy = std::optional<ModPolicy>;

// `collection` is the one that the value is an entry of, or null.
void edit_value(const Binding& binding, const Target& target, const Type* collection,
                std::span<const Setting> settings, const Trail& at, Policy policy,
                std::vector<Edit>& edits);

// Whether a null wins among the settings. If so only it is left. Otherwise the nulls are gone, but
// for those of a list, which empty it for the operations after them.
bool removes(const Binding& binding, const Type& type, Settings& settings, const Trail& at);

// `fallback` is what stays in the value's place.
void remove_value(const Binding& binding, const Value& fallback, const Setting& null,
                  const Trail& at, bool is_allowed, std::vector<Edit>& edits);

// Where mods may only edit, they cannot give an entry a field that it lacks.
bool is_available(const Field& field, const Value& table, Policy policy);

}  // namespace rulepack::compiler
