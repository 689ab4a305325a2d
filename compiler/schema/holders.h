// Notes on each type what lies within it, so that a walk over the rules can pass over the rest.
#pragma once

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Sets holds_derived, holds_files and holds_translatable, and the schema's extensions.
void mark_holders(Schema& schema);

}  // namespace rulepack::compiler
