// Follows a path through a ruleset or through its schema.
#pragma once

#include <optional>

#include "compiler/base/path.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// The value is absent if the path leads nowhere.
const Value& value_at(const Value& root, PathView path);

// What the schema says of the value at a path.
struct Slot {
  const Field* field = nullptr;  // Null for the root.
  const Type* type = nullptr;
};

std::optional<Slot> slot_at(const Type& root, PathView path);

}  // namespace rulepack::compiler
