// The layout of a pack file (schema/pack.fbs), for the runtime and the compiler. Not installed.
#pragma once

#include <flatbuffers/reflection_generated.h>
#include <rulepack/rulepack.h>

#include <algorithm>

#include "pack_generated.h"

namespace rulepack::detail {

// The latest format. Each pack uses the lowest version that can hold it, so that shipped games go
// on working.
inline constexpr std::uint32_t format_version = 2;
inline constexpr std::size_t checksum_size = 16;
inline constexpr std::size_t pack_alignment = 16;
inline constexpr std::size_t max_pack_size = std::size_t{1} << 30;
inline constexpr std::size_t max_schema_size = std::size_t{16} << 20;
inline constexpr std::size_t max_schema_size_in_format_1 = std::size_t{512} << 10;
inline constexpr std::string_view game_id_characters = "abcdefghijklmnopqrstuvwxyz0123456789-";

inline std::string_view view_of(const flatbuffers::String* text) {
  return text ? std::string_view(text->c_str(), text->size()) : std::string_view();
}

inline std::string_view view_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  return {reinterpret_cast<const char*>(bytes->data()), bytes->size()};
}

inline const envelope::Pack& envelope_of(const Pack& pack) {
  return *envelope::GetPack(pack.bytes().data());
}

Error damaged(const char* what);
// The error when the game's schema does not extend the pack's, or requires a field that it lacks.
Error other_schema(std::string_view game, std::string_view field);
Error older_schema(std::string_view game);

bool is_game_id(std::string_view text);

inline constexpr std::size_t max_languages = 200;
inline constexpr std::size_t max_tag_size = 35;

// The form in which tags are compared: "pt-br" for "pt_BR.UTF-8".
std::string language_key(std::string_view tag);

// Whether the bytes carry a pack's identifier. They may still be damaged.
bool looks_like_pack(std::string_view bytes);

// A verifier that visits no more tables than the bytes could hold without sharing any.
flatbuffers::Verifier verifier_for(std::string_view buffer);

// Checks the size, the identifier and the format version, in constant time.
std::optional<Error> check_header(std::string_view pack);
// Checks the header, the checksum and the envelope, but not the two buffers nested in it.
std::optional<Error> check_envelope(std::string_view pack);

// A union's tag is a field of its own, which is named after the union and renamed with it.
inline bool is_union_tag(const reflection::Field& field) {
  return field.type()->base_type() == reflection::UType ||
         field.type()->element() == reflection::UType;
}

// Whether `test` holds for one of the words, which commas or blanks separate.
template <typename Test>
bool any_word(std::string_view words, Test test) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find_first_of(", \t\n"));
    if (!word.empty() && test(word)) return true;
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return false;
}

// The binary schema in those bytes, or null if it is invalid or has no root table.
const reflection::Schema* verified_schema(std::string_view bytes);

}  // namespace rulepack::detail
