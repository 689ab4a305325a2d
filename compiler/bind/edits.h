// Turns settings into edits of a value that exists, as far as the `mods` attribute allows.
#pragma once

#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

void edit_value(const Binding& binding, const Position& position, std::span<const Setting> settings,
                const Trail& at, std::vector<Edit>& edits);

// Whether a null wins among the settings, in which case only that null is left in them. Otherwise
// the nulls are dropped. A list keeps its nulls, since null and then `add` gives just the added
// items.
bool removes(const Binding& binding, const Type& type, Settings& settings, const Trail& at);

// `remainder` is what stays in the value's place.
void remove_value(const Binding& binding, const Value& remainder, const Setting& null,
                  const Trail& at, bool is_allowed, std::vector<Edit>& edits);

}  // namespace rulepack::compiler
