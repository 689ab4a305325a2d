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
  const Renames* baseline_renames = nullptr;  // Null if there are no mods to change them.
};

Pack write_pack(const PackContents& contents);

}  // namespace rulepack::compiler
