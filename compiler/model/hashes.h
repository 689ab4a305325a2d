// The two hashes of a ruleset, which are those of its canonical JSON. The JSON streams into them,
// and is never held whole.
#pragma once

#include <rulepack/rulepack.h>

#include "compiler/model/content.h"
#include "compiler/model/json_writer.h"

namespace rulepack::compiler {

struct Hashes {
  Hash ruleset;
  Hash gameplay;
};

Hashes hashes_of(std::string_view game, const Value& rules);

// Reads the file, without holding it in memory.
Hash hash_of(const ModFile& file);

// Fills in EntryNode::json and EntryNode::gameplay_json.
class LeafJsonWriter {
 public:
  explicit LeafJsonWriter(Arena& arena);

  // `entries` are those of the leaf.
  void fill(EntryNode& leaf, std::span<const Entry> entries);

 private:
  Arena& arena_;
  std::string whole_;
  std::string gameplay_;
  std::string buffer_;
  JsonWriter writer_;
};

// The same rules, with the JSON kept in each leaf of their outermost collections.
Value with_json_kept(const Value& rules, Arena& arena);

}  // namespace rulepack::compiler
