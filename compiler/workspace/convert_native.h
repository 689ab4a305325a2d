// Writes rules as a mod in a game's own format, which is read back before it is handed over.
#pragma once

#include "compiler/pack/unpacked.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// The rules to write as a mod in the game's own format.
struct NativeTarget {
  // Where they can, `before` and `after` lack the derived values, which the game works out itself.
  const Value& before;
  const Value& after;
  const Value& finished;
  std::optional<bool> is_foundation;  // A pack does not tell.
};

// Gives its files, by their paths within its folder.
FilesInMemory convert_to_native(const SharedBaseline& baseline, const NativeTarget& target,
                                Report& report);

}  // namespace rulepack::compiler
