// Changes values in the text of a mod, and proves that nothing else has changed. The edit is made
// in a copy, which is compiled. Unless just the wanted values differ and every comment is still
// there, the edit is refused with the reason.
#pragma once

#include "compiler/rewrite/rewriter.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// Gives the new text of the main file of `mods[edited]`, or throws Failure.
//
// A number may be relative, as "+= 10%", and its result is written. An assignment with no value
// returns its path to what the earlier mods left there. One to an entry that does not exist makes
// the entry, and may have $from. Another entry that would follow the change, as a copy or an alias
// does, has its present value written out.
//
// A value that its field does not take is reported and left out. One that only breaks a rule across
// fields is written, since the next edit may be the one that mends that.
std::string proved_edit(const SharedBaseline& baseline, std::vector<ModInput> mods,
                        std::size_t edited, std::span<const Assignment> assignments,
                        Report& report);

// What a text in YAML means at that position of the stack's rules. Gives nothing after reporting
// the first error in it.
std::optional<Value> value_of_yaml(const std::string& text, const Stack& stack, const Position& at,
                                   const Path& path, Arena& arena, Report& report);

}  // namespace rulepack::compiler
