// Writes a stack of mods, or a pack, as one mod. What it writes is read back first, and must give
// the same ruleset; otherwise it throws Failure.
#pragma once

#include "compiler/pack/unpacked.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

enum class ModForm { json, yaml, link };

std::optional<ModForm> mod_form_named(std::string_view name);

// One mod keeps all that it says. Several become the smallest mod with their effect.
std::string convert_stack(const Stack& stack, ModForm form);
// The smallest mod that makes the pack's rules of that baseline.
std::string convert_pack(const Unpacked& pack, const SharedBaseline& baseline, ModForm form);

// The rules to write as a mod in the game's own format.
struct NativeTarget {
  const Value& before;  // These two are unfinished where that is known, so that what the game
  const Value& after;   // derives is left to it.
  const Value& finished;
  std::optional<bool> is_foundation;  // A pack does not tell.
};

// Gives its files, by their paths within its folder.
FilesInMemory convert_to_native(const SharedBaseline& baseline, const NativeTarget& target,
                                Report& report);

}  // namespace rulepack::compiler
