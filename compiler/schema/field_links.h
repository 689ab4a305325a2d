// The attributes that name other fields, or give a field other names. They can be read only once
// every type has its fields.
#pragma once

#include "compiler/model/schema.h"
#include "compiler/schema/schema_reader.h"

namespace rulepack::compiler {

// Resolves `ref`, `also`, `made_of`, `check` and `derive`. An attribute that is wrong is reported
// and then ignored.
void link_fields(Schema& schema, const std::function<void(SchemaError)>& on_error);

}  // namespace rulepack::compiler
