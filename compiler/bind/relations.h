// The $ keys of a header that say how a mod stands to others, and which warnings it silences.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// Reads one member into the mod's title, relations or allowed codes. It passes over other keys.
void read_relation(const Binding& binding, const Member& member, std::span<const Code> warnings,
                   Mod& mod);

}  // namespace rulepack::compiler
