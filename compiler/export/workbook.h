// A ruleset as a workbook for a designer. Read back as a mod, it changes nothing.
#pragma once

#include <string>

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// The bytes of an .xlsx file, with a sheet for each collection and one for the other fields.
std::string workbook_of(const Value& rules);

}  // namespace rulepack::compiler
