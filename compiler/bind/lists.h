// Lists, written whole or as {add: [...], remove: [...]}. Operations accumulate in the order of
// their ranks, and a whole list discards the operations before it.
#pragma once

#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

// The list that the settings make of the one at that position. Absent after an error.
Value bind_list(const Binding& binding, const Position& position, std::span<const Setting> settings,
                const Trail& at);

// The same as edits: one that sets the list, or one for each operation.
void edit_list(const Binding& binding, const Position& position, std::span<const Setting> settings,
               const Trail& at, std::vector<Edit>& edits);

// Once all is bound: warns of each item to remove that no list had.
void report_misses(const Binding& binding);

}  // namespace rulepack::compiler
