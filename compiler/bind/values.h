// Makes a complete value, as opposed to edits to an old one: a baseline, a new or replaced entry, a
// list, a scalar.
#pragma once

#include "compiler/bind/keys.h"
#include "compiler/bind/scalars.h"

namespace rulepack::compiler {

// After an error it gives as much as was valid, so that later checks do not add errors of their
// own. For a new entry, `likely_meant` is an existing id that its own may be a typo for.
Value bind_value(const Binding& binding, const Position& position,
                 std::span<const Setting> settings, const Trail& at,
                 std::string_view likely_meant = {});

// The setting of the highest rank. Where two share it and disagree, that is reported.
const Setting& winner_of(const Binding& binding, std::span<const Setting> settings,
                         const Trail& at);

// Reports each setting, if the field is one that a mod may not set.
bool refuse_fixed(const Binding& binding, const Position& owner, const Field& field,
                  std::span<const Setting> settings, const Trail& at);

// Reports each needed field that a copy, at that key, has neither inherited nor been given.
void check_complete(const Binding& binding, const Value& copy, const Node& key, const Trail& at);

// A baseline's rules, from a document or from what a game made of its own files.
Value bind_rules(const Binding& binding, const Type& root, const Node& rules);
// The same from one or more parts.
Value bind_rules(const Binding& binding, const Type& root, std::span<const Setting> parts);

}  // namespace rulepack::compiler
