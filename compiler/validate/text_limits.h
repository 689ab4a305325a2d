// Holds a text that nobody wrote at its place in the rules, such as a derived or a translated one,
// to the attributes of its field.
#pragma once

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// Why the field cannot have that text, or "".
std::string misfit_of_text(const Field& field, std::string_view text);

}  // namespace rulepack::compiler
