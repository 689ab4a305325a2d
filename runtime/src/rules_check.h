// The checks beyond FlatBuffers' verifier that make a pack safe for a game's generated code.
#pragma once

#include "envelope.h"

namespace rulepack::detail {

// The type of a field if it is a table, struct or enum, or else null.
inline const flatbuffers::TypeTable* referenced(const flatbuffers::TypeTable& owner,
                                                flatbuffers::TypeCode code) {
  return code.sequence_ref < 0 ? nullptr : owner.type_refs[code.sequence_ref]();
}

struct SchemaFit {
  // The field at which the game's schema fails to extend the pack's, or nothing if it extends it.
  std::optional<std::string_view> difference;
  bool has_grown;  // The game has a field that the pack's schema lacks.
};

// The verifier cannot detect another schema, whose buffers often have the right shape.
// `renamed` is the game's former_names.
SchemaFit compare_schemas(const flatbuffers::TypeTable& game, std::string_view renamed,
                          const reflection::Schema& packed);

// Walks a buffer safely, and counts the strings in its lists. A `link` is an offset in the buffer.
class StringBudget {
 public:
  explicit StringBudget(std::string_view buffer)
      : verifier_(verifier_for(buffer)), strings_left_(buffer.size() / 4) {}

  // Returns null if the table is invalid.
  const flatbuffers::Table* open(const std::uint8_t* link) {
    const std::uint8_t* start = follow(link);
    return start && verifier_.VerifyTableStart(start)
               ? reinterpret_cast<const flatbuffers::Table*>(start)
               : nullptr;
  }
  bool close() { return verifier_.EndTable(); }

  // Whether the list is valid, and `test` holds for the link to each of its items.
  template <typename Test>
  bool all_of(const std::uint8_t* link, Test test) {
    const std::uint8_t* list = follow(link);
    if (!list || !verifier_.VerifyVectorOrString(list, 4)) return false;
    const std::size_t size = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(list);
    for (std::size_t i = 1; i <= size; ++i) {
      if (!test(list + 4 * i)) return false;
    }
    return true;
  }

  // Counts a list of strings. Returns false once the buffer could not hold them all unshared.
  bool spend(const std::uint8_t* link) {
    return all_of(link, [this](const std::uint8_t*) { return strings_left_-- > 0; });
  }

 private:
  const std::uint8_t* follow(const std::uint8_t* link) const {
    const std::size_t offset = verifier_.VerifyOffset(link, 0);
    return offset == 0 ? nullptr : link + offset;
  }

  flatbuffers::Verifier verifier_;
  std::size_t strings_left_;
};

// The verifier limits the tables that it visits, but not the strings. Many tables that share one
// long list of strings would keep it busy for the square of the pack's size, so this comes first.
bool has_bounded_string_lists(const flatbuffers::TypeTable& root, std::string_view buffer);

// The same for a binary schema, whose lists of strings are its comments.
bool has_bounded_comments(std::string_view schema);

}  // namespace rulepack::detail
