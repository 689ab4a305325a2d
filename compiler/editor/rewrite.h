// Sets values in the text of a mod, and leaves its comments and layout as they are.
#pragma once

#include "compiler/model/path.h"
#include "compiler/model/source.h"
#include "compiler/write/json.h"

namespace rulepack::compiler {

struct Assignment {
  Path path;                  // In the rules, or a key of the header such as "name".
  std::optional<Json> value;  // With none, the key that sets it by name is taken out.
};

// `before` is the rules that the mod starts from. Throws Failure where the text is beyond it.
std::string rewritten(const Source& mod, const Value& before,
                      std::span<const Assignment> assignments);

}  // namespace rulepack::compiler
