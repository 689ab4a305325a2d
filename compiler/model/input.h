// Something that a user named, opened far enough to tell what it is.
#pragma once

#include <memory>
#include <string>

#include "compiler/base/files.h"

namespace rulepack::compiler {

enum class InputKind {
  folder,
  archive,  // A zip file.
  pack,
  save,   // Any bytes with a stamp in them. A bare stamp is the smallest save.
  hash,   // A ruleset hash, or its first digits.
  link,   // An http or https address.
  mod,    // Text that looks like a mod.
  other,  // A baseline, perhaps, or a save with no stamp.
};

struct Input {
  InputKind kind;
  std::string name;         // What diagnostics call it.
  std::string bytes = {};   // Empty for a folder.
  std::string path = {};    // Empty unless it is a file or folder.
  const Files* files = {};  // Where that path, and whatever lies beside it, can be read.
};

}  // namespace rulepack::compiler
