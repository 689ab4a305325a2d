// Reports what is wrong with the directives of an entry. language/entries.h says what they mean.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

void check_mode(const Binding& binding, const Node& value, const Trail& at);
void check_directives(const Binding& binding, const Position& position, const Node& entry,
                      const Trail& at);

}  // namespace rulepack::compiler
