// All the values that will share one field are its samples, and each decision about the field is
// made on all of them at once.
#pragma once

#include <span>
#include <vector>

#include "compiler/model/source.h"

namespace rulepack::compiler::infer {

using Samples = std::vector<const Node*>;

inline bool is_absent(const Node& node) {
  return node.is_null() || node.form() == Form::empty;
}

// The samples of one key in some objects.
struct KeySamples {
  const Node* key;
  Samples values = {};  // Without the absent ones.

  std::string_view name() const { return key->text(); }
};

// The keys in the order in which the objects write them, leaving out directives such as $from.
std::vector<KeySamples> samples_by_key(std::span<const Node* const> objects);

Samples items_of(std::span<const Node* const> lists);
Samples keys_of(std::span<const Node* const> objects);
Samples values_of(std::span<const Node* const> objects);
Samples without_absent(Samples samples);

bool are_objects(std::span<const Node* const> samples);
bool are_lists(std::span<const Node* const> samples);

// Whether the objects have much the same keys, and so are of one kind.
bool are_alike(std::span<const Node* const> objects);

}  // namespace rulepack::compiler::infer
