// The members that every mod has, whatever its game.
#pragma once

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// A table of format, name, author and description.
const Type& header_type();

}  // namespace rulepack::compiler
