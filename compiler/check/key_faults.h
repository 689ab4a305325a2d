// The faults that a key can have, whether it names a field or an entry.
#pragma once

#include "compiler/check/reading.h"

namespace rulepack::compiler {

// Reports a node that is no object. In YAML, a heading whose lines are all commented out is one.
bool holds_members(const Reading& reading, const Node& node, const Trail& at,
                   std::string_view wanted);

// For a key that is not the exact name. Only JSON gets a warning, since the game reads that too.
void tolerate_spelling(const Reading& reading, const Node& key, const Trail& meant);

void refuse_repeat(const Reading& reading, const Node& key, const Node& first, const Trail& at);

// The end of a message, if an unknown key is what YAML makes of a common slip. Otherwise "".
std::string_view yaml_cause(const Reading& reading, const Member& member);

}  // namespace rulepack::compiler
