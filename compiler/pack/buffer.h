// A ruleset as its game's FlatBuffer, and back, for any schema.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <string>
#include <string_view>

#include "compiler/model/number.h"

namespace rulepack::compiler {

// A reader limits its steps for each byte, so that shared offsets cannot make a small buffer expand
// into a huge ruleset. The JavaScript reader has the same two numbers.
inline constexpr std::uint64_t steps_per_byte = 16;
inline constexpr std::uint64_t free_steps = 1'000'000;

// The most memory for the values that a history or a patch of that size may stand for. Each of
// their steps copies a table, which a forged schema can make very wide.
inline std::uint64_t memory_limit_for(std::size_t size) {
  return (std::uint64_t{256} << 20) + size * steps_per_byte * sizeof(Value);
}

// A union's tag is the field before it.
inline std::uint16_t tag_slot(const Field& field) {
  return static_cast<std::uint16_t>(field.slot - 2);
}

// The sort order of integer and enum keys.
inline std::pair<bool, std::uint64_t> key_order(const Value& key) {
  return {key.number() >= 0, key.bits()};
}

// Throws Failure if a pack cannot hold that many bytes.
void require_pack_size(std::uint64_t size);

struct EncodedRules {
  flatbuffers::DetachedBuffer buffer;
  bool is_wide = false;  // As has_wide_values says of the rules.

  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(buffer.data()), buffer.size()};
  }
};

// The layout follows from the value alone, so equal rules give equal bytes. Throws Failure if they
// would not fit in a pack.
EncodedRules encode_rules(const Schema& schema, const Value& rules);

// Safe on any bytes that are aligned as in a pack, and linear in time and memory. It also checks
// key order and UTF-8, which FlatBuffers' verifier does not. An error throws a Failure that names
// `file`.
//
// The whole buffer is checked at once, but the entries of a large collection are kept only when
// they are first needed. So the arena must retain the buffer and the schema. Texts that share their
// bytes may add up to `repeated_text` more than the size of the buffer.
Value decode_rules(const Schema& schema, std::string_view buffer, std::string_view file,
                   Arena& arena, std::size_t repeated_text = 0);

}  // namespace rulepack::compiler
