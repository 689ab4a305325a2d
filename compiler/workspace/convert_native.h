// Writes rules as a mod in a game's own format, which is read back before it is handed over.
#pragma once

#include "compiler/workspace/results.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// Both throw Failure if the game's format cannot express the rules. `output` is the folder that the
// mod is meant for. Its path may be empty.
NativeMod native_mod_of(const Stack& stack, const Input& output, Report& report);
// For the finished rules of a pack.
NativeMod native_mod_of(const SharedBaseline& baseline, const Value& rules, const Input& output,
                        Report& report);

}  // namespace rulepack::compiler
