// Decides what each entry that a source writes is: an edit, a new entry, a copy, a replacement or a
// removal. The entry is then bound accordingly.
#pragma once

#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

// A mod's changes to the collection at that position.
void edit_collection(const Binding& binding, const Position& position,
                     std::span<const Setting> settings, const Trail& at, std::vector<Edit>& edits);

// A collection of just these entries: a baseline's, or one inside a new entry.
Value bind_collection(const Binding& binding, const Position& position,
                      std::span<const Setting> settings, const Trail& at);

}  // namespace rulepack::compiler
