// A comparison in the words that a player would use: by entry, with display names for ids.
#pragma once

#include "compiler/export/comparison.h"

namespace rulepack::compiler {

struct Digest {
  struct Line {
    std::string label;
    std::string before;  // `before` or `after` is empty if that side has no value.
    std::string after;
    const Change* change = nullptr;  // Null for a list, and for a field of a new entry.
  };

  struct Item {
    std::string section;
    std::string name;
    std::string_view status;  // "changed", "new" or "removed"
    std::vector<Line> lines = {};
    Path path = {};
  };

  struct Group {
    std::string_view title;
    std::vector<std::string> notes;
    std::vector<Item> items = {};
  };

  std::string summary;  // "3 entries changed and 1 new."
  std::vector<Group> groups;
};

Digest digest_of(const Comparison& comparison);

// "Ranged strength" for rangedStrength or ranged_strength.
std::string label_for(std::string_view field);

// The display name of an entry, or else its id.
std::string_view name_or_id(std::string_view id, const Value& entry);

}  // namespace rulepack::compiler
