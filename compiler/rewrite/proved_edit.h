// Changes values in the text of a mod, and proves that nothing else has changed. The edit is made
// in a copy, which is compiled. Unless just the wanted values differ and every comment is still
// there, the edit is refused with the reason.
#pragma once

#include "compiler/rewrite/rewriter.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// What becomes of a value that its field does not take, such as a number out of bounds.
enum class InvalidValues {
  // It is reported and left out, and the other assignments are still made. An edit that would break
  // a rule across fields is refused too.
  refuse,
  write,  // It is written as given, for a front that shows the mod's errors as one types.
};

// Gives the new text of the last mod's main file, or throws Failure. A number may be relative, as
// "+= 10%", and its result is written. An assignment with no value returns its path to what the
// earlier mods left there.
std::string proved_edit(const SharedBaseline& baseline, std::vector<ModInput> mods,
                        std::span<const Assignment> assignments, InvalidValues invalid,
                        Report& report);

// Where that input stands among the stack's mods. Another mod may have asked to come after it.
std::size_t index_in(const Stack& stack, std::string_view file);

}  // namespace rulepack::compiler
