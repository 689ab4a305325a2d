// Derived fields may read each other, so the order in which they are worked out matters.
#pragma once

#include "compiler/model/schema.h"
#include "compiler/schema/schema_reader.h"

namespace rulepack::compiler {

// Sorts the derivations of each table, gives each its pass, and marks the types that hold any. If
// derived fields read each other in a loop, this reports the loop and marks no type.
void order_derivations(Schema& schema, const std::function<void(SchemaError)>& on_error);

}  // namespace rulepack::compiler
