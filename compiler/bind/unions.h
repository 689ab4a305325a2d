// Unions, which are bound as tables that may have one field at most.
#pragma once

#include "compiler/bind/keys.h"

namespace rulepack::compiler {

// The field's value as {Member: value}, if the object gives its member in flatc's way. Gives
// nothing after reporting an error.
std::optional<Node> with_union_tags(const Binding& binding, const Field& field, const Node& object,
                                    const Node& value, const Trail& at);

// Keeps only the settings of the member that the highest rank names. Two members of that rank are
// an error.
void choose_member(const Binding& binding, const Type& type, GroupedSettings& by_member,
                   const Trail& at);

}  // namespace rulepack::compiler
