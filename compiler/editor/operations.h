// The workspace's operations by name, with their arguments and results in JSON, for a front in
// another language. compiler/js/src/types.ts describes them.
#pragma once

#include "compiler/editor/session.h"

namespace rulepack::compiler {

struct Reply {
  std::string json;
  std::optional<std::string> bytes;  // A pack, say, which JSON could not hold.
};

// It does not throw: whatever goes wrong is a diagnostic.
Reply perform(Session& session, std::string_view operation, std::string_view arguments);

}  // namespace rulepack::compiler
