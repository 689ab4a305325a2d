// A first mod for someone who knows no id: it changes nothing, and shows everything in comments.
#pragma once

#include "compiler/plugin/game.h"

namespace rulepack::compiler {

std::string starter_mod(const Game& game, const Schema& schema, const Value& baseline);

// What a field takes: "a whole number from 1 to 300".
std::string describe_field(const Field& field, const Type& type, Bounds bounds);

}  // namespace rulepack::compiler
