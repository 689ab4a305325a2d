// The directives of a header that say how a mod stands to others, and which warnings it silences.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// Reads the directive's value into the mod. It passes over those that concern only their own file.
void read_relation(const Binding& binding, const Directive& directive, const Node& value,
                   std::span<const Code> warnings, Mod& mod);
// The mods that the $if of a part names.
std::vector<ModName> read_required_mods(const Binding& binding, const Node& value);
// The value of a mod's or a baseline's $version, or "" after reporting an error.
std::string read_version(const Binding& binding, const Node& node);

}  // namespace rulepack::compiler
