#include "envelope.h"

#include <algorithm>
#include <cstring>

#include "rules_check.h"

namespace rulepack::detail {
namespace {

constexpr std::size_t smallest_pack = 16 + checksum_size;

const std::uint8_t* start_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::string_view without_checksum(std::string_view pack) {
  return pack.substr(0, pack.size() - checksum_size);
}

// Reads only the version, since the rest of a later format's envelope may not verify. Returns 0 if
// even the version cannot be read.
std::uint32_t version_of(std::string_view buffer) {
  auto verifier = verifier_for(buffer);
  if (verifier.VerifyOffset(0) == 0) return 0;
  const auto* root = flatbuffers::GetRoot<flatbuffers::Table>(buffer.data());
  const auto slot = envelope::Pack::VT_FORMAT_VERSION;
  if (!root->VerifyTableStart(verifier) || !root->VerifyField<std::uint32_t>(verifier, slot, 4)) {
    return 0;
  }
  return root->GetField<std::uint32_t>(slot, 0);
}

bool is_aligned(const flatbuffers::Vector<std::uint8_t>* nested) {
  return reinterpret_cast<std::uintptr_t>(nested->data()) % pack_alignment == 0;
}

// The verifier accepts any byte as a BaseType, and loading an invalid one as that enum is undefined
// behaviour.
bool is_known_type(const reflection::Type* type) {
  const auto* table = reinterpret_cast<const flatbuffers::Table*>(type);
  return !table || std::max(table->GetField<std::uint8_t>(reflection::Type::VT_BASE_TYPE, 0),
                            table->GetField<std::uint8_t>(reflection::Type::VT_ELEMENT, 0)) <=
                       reflection::MaxBaseType;
}

bool has_known_types(const reflection::Object& object) {
  return std::all_of(object.fields()->begin(), object.fields()->end(),
                     [](const reflection::Field* field) { return is_known_type(field->type()); });
}

bool has_known_members(const reflection::Enum& choices) {
  return std::all_of(
      choices.values()->begin(), choices.values()->end(),
      [](const reflection::EnumVal* value) { return is_known_type(value->union_type()); });
}

}  // namespace

Error damaged(const char* what) {
  return {ErrorCode::damaged, std::string("the pack is damaged: ") + what};
}

Error other_schema(std::string_view game, std::string_view field) {
  return {ErrorCode::schema_mismatch,
          "the pack is for " + std::string(game) +
              ", with a schema that this game's does not extend (they differ at '" +
              std::string(field) + "')"};
}

Error older_schema(std::string_view game) {
  return {ErrorCode::schema_mismatch, "the pack is for an older version of " + std::string(game) +
                                          ", and lacks a field that this one requires"};
}

bool is_game_id(std::string_view text) {
  return !text.empty() && text.find_first_not_of(game_id_characters) == std::string_view::npos;
}

bool looks_like_pack(std::string_view bytes) {
  return bytes.size() >= 8 && envelope::PackBufferHasIdentifier(bytes.data());
}

flatbuffers::Verifier verifier_for(std::string_view buffer) {
  // A table takes at least 4 bytes, and so does the offset that leads to it.
  const auto most_tables = static_cast<flatbuffers::uoffset_t>(buffer.size() / 8);
  return {start_of(buffer), buffer.size(), 64, most_tables};
}

std::optional<Error> check_header(std::string_view pack) {
  if (!looks_like_pack(pack)) return Error{ErrorCode::not_a_pack, "this is not a pack"};
  if (pack.size() > max_pack_size) return Error{ErrorCode::not_a_pack, "a pack is at most 1 GiB"};
  if (pack.size() < smallest_pack) return damaged("it is cut off");
  const std::uint32_t version = version_of(without_checksum(pack));
  if (version == 0) return damaged("its header is unsound");
  if (version > format_version) {
    return Error{ErrorCode::newer_format,
                 "the pack is of format version " + std::to_string(version) +
                     "; this reader knows version " + std::to_string(format_version)};
  }
  return std::nullopt;
}

std::optional<Error> check_envelope(std::string_view pack) {
  // The checksum goes first, so that a flipped bit is not taken for a newer version.
  if (looks_like_pack(pack) && pack.size() >= smallest_pack && pack.size() <= max_pack_size) {
    const Hash sum = Hash::of(without_checksum(pack));
    if (std::memcmp(sum.bytes.data(), &pack[pack.size() - checksum_size], checksum_size) != 0) {
      return damaged("its checksum is wrong, so it was cut off or changed");
    }
  }
  if (auto error = check_header(pack)) return error;

  auto verifier = verifier_for(without_checksum(pack));
  if (!envelope::VerifyPackBuffer(verifier)) return damaged("its envelope is unsound");
  const envelope::Pack& root = *envelope::GetPack(pack.data());
  if (!is_game_id(view_of(root.game()))) return damaged("its game's id is malformed");
  for (const auto* hash : {root.ruleset(), root.gameplay(), root.baseline()}) {
    if (!Hash::parse(view_of(hash))) return damaged("one of its hashes is malformed");
  }
  if (!is_aligned(root.rules()) || !is_aligned(root.schema())) {
    return damaged("its rules are misaligned");
  }
  const auto has_aligned_bytes = [](const envelope::File* file) {
    return is_aligned(file->bytes());
  };
  if (root.files() && !std::all_of(root.files()->begin(), root.files()->end(), has_aligned_bytes)) {
    return damaged("one of its files is misaligned");
  }
  const auto has_short_tag = [](const envelope::Language* each) {
    return each->tag()->size() <= max_tag_size;
  };
  if (const auto* all = root.languages();
      all &&
      (all->size() > max_languages || !std::all_of(all->begin(), all->end(), has_short_tag))) {
    return damaged("its list of languages is unsound");
  }
  return std::nullopt;
}

const reflection::Schema* verified_schema(std::string_view bytes) {
  if (bytes.size() > max_schema_size || !has_bounded_comments(bytes)) return nullptr;
  auto verifier = verifier_for(bytes);
  if (!reflection::VerifySchemaBuffer(verifier)) return nullptr;
  const reflection::Schema* schema = reflection::GetSchema(bytes.data());
  if (!schema->root_table() || !has_known_types(*schema->root_table())) return nullptr;
  for (const reflection::Object* object : *schema->objects()) {
    if (!has_known_types(*object)) return nullptr;
  }
  for (const reflection::Enum* choices : *schema->enums()) {
    if (!has_known_members(*choices)) return nullptr;
  }
  return schema;
}

}  // namespace rulepack::detail
