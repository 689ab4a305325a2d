// Keeps an id that is `made_of` fields in step with those fields.
#pragma once

#include "compiler/bind/keys.h"

namespace rulepack::compiler {

// The end of a message that asks for an id: ", or else attacker and defender". Otherwise "".
std::string or_its_parts(const Type& collection);

// The settings of a new entry, after one that gives the parts of its id to their fields. So
// `"fire:3": {factor: 2}` need not repeat them.
std::vector<Setting> with_parts_of_id(const Binding& binding, const Type& collection,
                                      std::string_view id, std::span<const Setting> settings);

// Reports each part that a mod has changed in an entry, and warns if a new entry's parts differ
// from its id. `old` is absent for a new entry.
void check_id_parts(const Binding& binding, const Type& collection, const Value& old,
                    const Value& now, const Node& key, const Trail& at);

}  // namespace rulepack::compiler
