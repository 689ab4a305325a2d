// Finds the collection whose ids a field holds.
#pragma once

#include <unordered_set>

#include "compiler/infer/samples.h"
#include "compiler/infer/words.h"

namespace rulepack::compiler::infer {

class Collections {
 public:
  // `name` is that of a field of the root.
  void add(const std::string& name, std::span<const Node* const> ids);

  // The one collection that has every sample as an id, or "". Small numbers are ids of nearly any
  // collection, so for numbers the field's name must say which, as type_id does. A number of 0
  // refers to nothing if it `has_default`.
  std::string named_by(std::span<const Node* const> samples, std::string_view field,
                       bool are_numbers, bool has_default, std::string_view except = {}) const;

  bool has(std::string_view name) const;

  // Whether the field's name speaks of that collection.
  static bool is_named_in(std::string_view field, std::string_view collection);

 private:
  struct Collection {
    std::string name;
    std::unordered_set<std::string_view> ids = {};
    bool is_numbered = true;
  };

  std::vector<Collection> collections_;
};

}  // namespace rulepack::compiler::infer
