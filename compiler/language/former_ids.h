// Which entry a key reaches after a rename.
#pragma once

#include "compiler/language/position.h"

namespace rulepack::compiler {

enum class LetterCase : std::uint8_t { exact, any };

struct CurrentId {
  std::string_view id;
  const Rename* rename;
  bool is_own;  // The entry itself was renamed, and not one that its id refers to.
};

// The id that has taken the place of this one in the collection, or nothing. An id is renamed by an
// entry's $was, and so is a key that refers to that entry, or is `made_of` a reference to it.
std::optional<CurrentId> current_id(const Position& collection, std::string_view id,
                                    LetterCase letter_case = LetterCase::exact);

}  // namespace rulepack::compiler
