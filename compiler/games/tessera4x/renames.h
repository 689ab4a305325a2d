// Carries new names into English prose, with articles, plurals and possessives kept right.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/schema.h"

namespace rulepack::compiler::tessera4x {

class Renames {
 public:
  // Both rulesets must outlive this object.
  Renames(const Value& then, const Value& now);

  // A quick test of whether `apply` could change the text. It may give false positives.
  bool may_affect(std::string_view text) const;
  // All names change at once, so two can swap. `own_name` is the new name of the text's own entry.
  std::string apply(std::string text, std::string_view own_name) const;

 private:
  struct Name {
    std::string_view stem;  // What the core's singular and plural both start with.
    std::string_view core;  // The old name without a leading "The".
    std::string_view was;
    std::string_view is;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied "!= 0" for a pointer.
    auto operator<=>(const Name&) const = default;
  };

  struct Mention {
    const Name* name = nullptr;
    std::size_t length = 0;
    bool plural = false;
  };

  Mention mention_at(std::string_view text, std::string_view own_name) const;

  // Sorted. Unchanged names are included, so that renaming "Library" leaves "Great Library" alone.
  std::vector<Name> names_;
  std::vector<std::string_view> changed_stems_;
};

}  // namespace rulepack::compiler::tessera4x
