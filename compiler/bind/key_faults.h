// The faults that a key can have, whether it names a field or an entry.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// Reports a node that is no object. In YAML, a heading whose lines are all commented out is one.
bool holds_members(const Binding& binding, const Node& node, const Trail& at,
                   std::string_view wanted);

// For a key that is not the exact name. Only JSON gets a warning, since programs read that too.
void tolerate_spelling(const Binding& binding, const Node& key, const Trail& meant);

void refuse_repeat(const Binding& binding, const Node& key, const Node& first, const Trail& at);

// The end of a message, if an unknown key is what YAML makes of a common slip. Otherwise "".
std::string_view yaml_cause(const Binding& binding, const Member& member);

}  // namespace rulepack::compiler
