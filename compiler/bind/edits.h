// Turns the body of a mod into edits, as far as each collection's `mods` attribute allows.
#pragma once

#include <vector>

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

std::vector<Edit> edits_of(const Binding& binding, const Node& body);

}  // namespace rulepack::compiler
