// Turns a part that is named after a field into one that says so: monsters.json with a list of rows
// becomes {monsters: [...]}. language/part_names.h tells which parts those are.
#pragma once

#include "compiler/bind/binding.h"
#include "compiler/syntax/includes.h"

namespace rulepack::compiler {

// The top of the part as fields of the root. If the part stood for anything else, this records in
// the binding's state where in the rules the part lies.
Node with_field_named(const Binding& binding, const Position& root, const Parts& parts,
                      const Source& part);

}  // namespace rulepack::compiler
