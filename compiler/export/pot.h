// The template from which gettext's tools start a translation.
#pragma once

#include "compiler/model/schema.h"

namespace rulepack::compiler {

// An entry for each translatable text of the rules, but for those that `except` has at the same
// path. `documented` is a version of the rules' schema, whose comments become notes to translators.
std::string pot_of(const Value& rules, const Value& except, const Schema& documented);

}  // namespace rulepack::compiler
