// The steps that give a stack its files and its translations.
#pragma once

#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// Finds the files and reads the translations of the mod that the stack has just applied.
void take_content(const ModInput& input, Stack& stack, Report& report);

// Sets the stack's content, after its last mod, and warns of the mods' files that nothing uses.
// Throws Failure if no pack could hold it.
void finish_content(Stack& stack, Report& report);

}  // namespace rulepack::compiler
