// Warnings for what is valid, but may well not mean what its author thinks. None changes the
// result, and each must stay quiet on ordinary files.
#pragma once

#include "compiler/bind/binding.h"

namespace rulepack::compiler {

// Values.

void doubt_integer(const Binding& binding, const Node& node, const Trail& at);
void doubt_text(const Binding& binding, const Node& node, const Trail& at);
void doubt_items(const Binding& binding, const Node& list, const Trail& at);

// The node stands for a list of one such item, but a comma in it may have been meant to separate.
void doubt_list_of_one(const Binding& binding, const Type& item, const Node& node, const Trail& at);

// The doubts that doubt_items reports. It goes by the text between the items, so a cell's list must
// be given as it was parsed.
struct ItemDoubt {
  std::size_t index;
  std::string message;
};
std::vector<ItemDoubt> doubts_about_items(const Node& list);

// Entries with no $mode, in a collection that takes new ones.

// The key was taken for the entry `meant`, but is not its id: `Scout` for `scout`.
void doubt_loose_key(const Binding& binding, const Value& known, const Node& key,
                     const Trail& meant);
// `near` is an old id that the new one is one typo away from, or "".
void doubt_new_entry(const Binding& binding, const Value& known, const Value& entry,
                     const Node& key, std::string_view near, const Trail& at);
// For the key of a new entry, such as "all" in JSON.
void doubt_group_key(const Binding& binding, const Position& collection, const Member& member,
                     const Trail& at);
void doubt_replacement(const Binding& binding, const Value& old, const Value& now, const Node& key,
                       const Trail& at);

// Reports an unnamed enum value, an infinity or a NaN that a mod may not write, and tells if it
// did.
bool refuse_risky(const Binding& binding, const Field& field, const Value& value, const Node& node,
                  const Trail& at);

}  // namespace rulepack::compiler
