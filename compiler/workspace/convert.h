// Writes a stack as one mod in rulepack's own format.
#pragma once

#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

enum class ModForm { json, yaml, link, pot };

// Whether a stack that has errors may be converted, as far as its rules could be made.
enum class Faults { refused, carried_over };

// One mod keeps its own edits, though relative values and copies become plain. Several mods become
// the smallest mod with their effect, under a joint title unless one is given. For a link it gives
// the link's JSON. Throws Failure if no mod gives those rules.
std::string as_one_mod(const Stack& stack, ModForm form, const std::optional<Title>& title = {},
                       Faults faults = Faults::refused);

}  // namespace rulepack::compiler
