// The former ids of entries, which $was gives. Only the collections of the root table have them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/model/value.h"

namespace rulepack::compiler {

struct Rename {
  std::string collection;
  std::string from;
  std::string to;

  Place place = {};  // Of the former id. A rename from a pack has none.
  // The mod of the stack that made the rename, and its name. A pack stores neither.
  Origin origin = from_baseline;
  std::string mod_name = {};
};

// No former id is a present id too. The entry that it leads to may since have been removed.
class Renames {
 public:
  bool empty() const { return by_former_id_.empty(); }
  // Sorted by collection, and then by former id.
  std::vector<Rename> all() const;

  // Both give null if the id is no former id in that collection.
  const Rename* find(std::string_view collection, std::string_view id) const;
  const Rename* find_in_any_case(std::string_view collection, std::string_view id) const;

  bool operator==(const Renames& other) const;

  // Replaces any rename from the same id.
  void put(Rename rename);
  void erase(std::string_view collection, std::string_view id);

 private:
  using Key = std::pair<std::string, std::string>;  // A collection and an id.

  std::map<Key, Rename> by_former_id_;
  std::map<Key, std::string> by_folded_id_;
};

}  // namespace rulepack::compiler
