// What Pack::rules does with a game's generated C++, done with its binary schema instead.
#pragma once

#include "../src/envelope.h"

namespace rulepack::detail {

// Returns no error if code generated from that schema can safely read the pack's rules.
std::optional<Error> check_by_schema(const Pack& pack, std::string_view game_schema);

// Replaces FlatBuffers' reflection verifier, which follows offsets before it has checked them.
bool is_sound_buffer(const reflection::Schema& schema, std::string_view buffer);

// The object or enum at that index, or null.
template <typename Item>
const Item* item_at(const flatbuffers::Vector<flatbuffers::Offset<Item>>* items,
                    std::int32_t index) {
  const auto at = static_cast<flatbuffers::uoffset_t>(index);
  return at < items->size() ? items->Get(at) : nullptr;
}

}  // namespace rulepack::detail
