// The operations and the editor's queries by name, with their arguments and results in JSON, for a
// front in another language. compiler/js/src/types.ts describes them.
#pragma once

#include <optional>
#include <string>

#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

struct Reply {
  std::string json;
  std::optional<std::string> bytes;  // A pack, say, which JSON could not hold.
};

// It does not throw: whatever goes wrong is a diagnostic.
Reply answer(Workspace& workspace, std::string_view name, std::string_view arguments);

}  // namespace rulepack::compiler
