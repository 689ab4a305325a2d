// The last stage: rules become a pack.
#pragma once

#include <rulepack/rulepack.h>

#include <span>

#include "compiler/model/ruleset.h"

namespace rulepack::compiler {

struct PackContents {
  const Schema& schema;
  Hash baseline_hash;
  // The baseline, and then the rules after each step, all finished.
  std::span<const Value> states;
  // A mod for each step, or none at all.
  std::span<const Mod> mods = {};
  Lineage lineage = {};
  const Content* content = nullptr;           // Null if there is none.
  const Renames* baseline_renames = nullptr;  // Null if there are no mods to change them.
};

// Reads each of the content's files once, straight into the pack.
Pack write_pack(const PackContents& contents);
// The size that the pack would have. It reads no files.
std::size_t pack_size(const PackContents& contents);

// A pack with no mods of its own. `hash` is the ruleset's.
Pack pack_of(const Ruleset& ruleset, const Hash& hash);

}  // namespace rulepack::compiler
