// A JSON Schema (draft 7) of the mods that one baseline allows, for editors.
#pragma once

#include "compiler/model/source.h"
#include "compiler/plugin/game.h"

namespace rulepack::compiler {

// For JSON it accepts what `check --strict` does, as far as a schema can say. For YAML it also
// accepts the friendly forms.
std::string json_schema(const Game& game, const Schema& schema, const Value& baseline,
                        Syntax syntax);

}  // namespace rulepack::compiler
