// Makes a whole value of its settings: a baseline, a new or replaced entry, a list, a scalar.
#pragma once

#include "compiler/check/keys.h"
#include "compiler/check/scalars.h"

namespace rulepack::compiler {

// After an error it gives as much as was sound, so that later checks do not pile on. `collection`
// is the one that the value is an entry of, or null.
Value make_value(const Reading& reading, const Target& target, const Type* collection,
                 std::span<const Setting> settings, const Trail& at);

// The setting of the highest rank. Where two share it and disagree, that is reported.
const Setting& winner_of(const Reading& reading, std::span<const Setting> settings,
                         const Trail& at);

// Reports each setting, if the field is one that a mod may not set.
bool refuse_fixed(const Reading& reading, const Field& field, std::span<const Setting> settings,
                  const Trail& at);

// Whether a table is unsound unless the field is written.
bool is_needed(const Field& field);

// A baseline's rules, from a document or from what a game made of its own files.
Value make_rules(const Reading& reading, const Type& root, const Node& rules);

}  // namespace rulepack::compiler
