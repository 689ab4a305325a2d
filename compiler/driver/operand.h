// A name on the command line that may be a pack, a save, a stamp, a hash or a mod.
#pragma once

#include <variant>

#include "compiler/base/report.h"

namespace rulepack::compiler {

struct HashPrefix {
  std::string digits;
};

struct ModText {
  std::optional<std::string> bytes;  // Absent for a link or a folder.
};

using Operand = std::variant<Pack, Stamp, HashPrefix, ModText>;

// A file of that name beats every other reading. Unless mods are allowed, any file but a pack is a
// save. Faults throw Failure.
Operand read_operand(const std::string& argument, bool allow_mods);

}  // namespace rulepack::compiler
