// How two rulesets differ. History, conflicts, patches and `rulepack diff` all come from this.
#pragma once

#include <string>
#include <vector>

#include "compiler/model/lookup.h"
#include "compiler/model/schema.h"

namespace rulepack::compiler {

// A scalar, text or list that differs, or a table or entry that only one side has.
struct Change {
  Path path;
  Value before = {};
  Value after = {};
  bool cosmetic = false;  // The change does not affect the gameplay hash.
  bool is_position = false;
  // For a rename, which only compare_across_renames gives: the former id or name. It has no values.
  std::string renamed_from = {};
};

// Lists fields in the schema's order, and entries by id. Every path begins with `prefix`. A field
// is compared with the one that it was renamed from or to.
std::vector<Change> diff(const Value& before, const Value& after, Path prefix = {});

// The items that only one of two lists has, counting repeats. If both are empty, only the order
// differs.
struct ListChange {
  std::vector<Value> added;
  std::vector<Value> removed;
};

// Either list may be absent, which is how a table holds an empty list.
ListChange diff_items(const Value& before, const Value& after);
inline bool is_of_list(const Change& change) {
  return (change.after ? change.after : change.before).kind() == Kind::list;
}

struct ListWording {
  std::string_view removed;  // Goes before the removed items, such as "loses ".
  std::string_view added;
  std::string_view reordered;
  std::string (*items)(std::span<const Value>);
};

// Returns a text for the removed items and one for the added items, or "" where there are none. If
// only the order differs, the second text is `reordered`.
std::pair<std::string, std::string> word_list_change(const Change& change,
                                                     const ListWording& words);

// The RFC 7386 merge patch from one ruleset's document to the other's, in RFC 8785 form.
std::string merge_patch(const Value& before, const Value& after);
// The same patch, for a caller that already has the diff.
std::string merge_patch(const std::vector<Change>& changes, const Value& after);

}  // namespace rulepack::compiler
