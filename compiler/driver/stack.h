// Runs the stages over a stack of mods.
#pragma once

#include "compiler/driver/inputs.h"

namespace rulepack::compiler {

struct Stack {
  Baseline baseline;
  std::vector<Mod> mods;
  std::vector<Value> states;  // The baseline and the rules after each mod, finished.

  const Value& rules() const { return states.back(); }
  // Only for a stack without errors.
  Pack pack() const;
};

// Checks and merges, and goes on past errors so as to report them all.
Stack merge_stack(const Baseline& baseline, std::span<const ModInput> inputs, Report& report);

// The same from what the user named. Gives nothing if there are errors.
std::optional<Stack> compile(const BaselineChoice& choice, std::span<const ModInput> inputs,
                             Report& report);

// The pack of the baseline alone, which a store keeps for portable stamps.
Pack pack_of(const Baseline& baseline);

}  // namespace rulepack::compiler
