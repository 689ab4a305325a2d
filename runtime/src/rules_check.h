// What FlatBuffers' verifier leaves open before a game's generated code can read a pack's rules.
#pragma once

#include "envelope.h"

namespace rulepack::detail {

// The table, struct or enum that a field is of, or null.
inline const flatbuffers::TypeTable* referenced(const flatbuffers::TypeTable& owner,
                                                flatbuffers::TypeCode code) {
  return code.sequence_ref < 0 ? nullptr : owner.type_refs[code.sequence_ref]();
}

// The name of the field at which the game's schema fails to extend the pack's, or nothing if it
// does extend it. The verifier cannot tell: a buffer of another schema often has the right shape.
std::optional<std::string_view> schema_difference(const flatbuffers::TypeTable& game,
                                                  const reflection::Schema& packed);

// The verifier limits the tables that it visits, but not the strings. Many tables that share one
// long list of strings would keep it busy for the square of the pack's size, so this comes first.
bool has_bounded_string_lists(const flatbuffers::TypeTable& root, std::string_view buffer);

}  // namespace rulepack::detail
