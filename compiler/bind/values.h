// Makes a complete value, as opposed to edits to an old one: a baseline, a new or replaced entry, a
// list, a scalar.
#pragma once

#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

// After an error it gives as much as was sound, so that later checks do not pile on. `collection`
// is the one that the value is an entry of, or null.
Value bind_value(const Binding& binding, const Target& target, const Type* collection,
                 std::span<const Setting> settings, const Trail& at);

// The setting of the highest rank. Where two share it and disagree, that is reported.
const Setting& winner_of(const Binding& binding, std::span<const Setting> settings,
                         const Trail& at);

// Reports each setting, if the field is one that a mod may not set.
bool refuse_fixed(const Binding& binding, const Field& field, std::span<const Setting> settings,
                  const Trail& at);

// Whether a table is unsound unless the field is written.
bool is_needed(const Field& field);

// Reports each such field that a copy, at that key, has neither inherited nor been given.
void check_complete(const Binding& binding, const Value& copy, const Node& key, const Trail& at);

// A baseline's rules, from a document or from what a game made of its own files.
Value bind_rules(const Binding& binding, const Type& root, const Node& rules);
// The same from one or more parts.
Value bind_rules(const Binding& binding, const Type& root, std::span<const Setting> parts);

}  // namespace rulepack::compiler
