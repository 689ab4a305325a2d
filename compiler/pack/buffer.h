// A ruleset as its game's FlatBuffer, and back, for any schema.
#pragma once

#include <string>
#include <string_view>

#include "compiler/model/number.h"

namespace rulepack::compiler {

// A reader takes only so many steps for each byte, so that shared offsets cannot make a small
// buffer stand for an endless ruleset. The JavaScript reader has the same two numbers.
inline constexpr std::uint64_t steps_per_byte = 16;
inline constexpr std::uint64_t free_steps = 1'000'000;

// A union's tag is the field before it.
inline std::uint16_t tag_slot(const Field& field) {
  return static_cast<std::uint16_t>(field.slot - 2);
}

// What integer and enum keys are sorted by.
inline std::pair<bool, std::uint64_t> key_order(const Value& key) {
  return {key.number() >= 0, key.bits()};
}

// Throws Failure if a pack cannot hold that many bytes.
void require_pack_size(std::size_t size);

// The layout follows from the value alone, so equal rules give equal bytes. Throws Failure if they
// would not fit in a pack.
std::string encode_rules(const Schema& schema, const Value& rules);

// Safe on any bytes that are aligned as in a pack, in time and memory linear in their size. It
// also checks what FlatBuffers' verifier does not: key order and UTF-8.
// A fault throws Failure in that file's name.
Value decode_rules(const Schema& schema, std::string_view buffer, std::string_view file);

}  // namespace rulepack::compiler
