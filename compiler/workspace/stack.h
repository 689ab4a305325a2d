// Runs the stages over a stack of mods.
#pragma once

#include "compiler/workspace/baseline.h"
#include "compiler/workspace/mod_input.h"

namespace rulepack::compiler {

struct Stack {
  SharedBaseline baseline;
  // Holds all the values below, and retains the baseline and the files of the mods.
  std::shared_ptr<const Arena> arena;
  std::vector<Mod> mods = {};
  // The baseline and then the rules after each mod, as merged and as finished. They share all that
  // no mod changed.
  std::vector<Value> merged = {baseline->unfinished.rules};
  std::vector<Value> finished = {baseline->rules};
  // For each mod: the argument that named it, and its folder unless it is a single file.
  struct Whereabouts {
    std::string argument;
    std::optional<Input> folder = {};
  };
  std::vector<Whereabouts> whereabouts = {};
  Removals removals = {};
  Lineage lineage = baseline->lineage();  // With the renames as the last mod left them.
  Content content = {};

  const Value& rules() const { return finished.back(); }
  // The finished rules that the mod of that index changes.
  const Value& start_of(std::size_t mod) const { return mods[mod].start_or(finished[mod]); }
  // Where the mod that this argument names stands, since it may have had to wait for another.
  std::size_t index_of(std::string_view argument) const;
  std::vector<Title> titles() const;
  // A line for each thing that has been assumed or has not been checked, or "".
  std::string caveat() const;
  Stamp stamp() const;  // As History::stamp.
  // Only for a stack without errors. `pack` reads the mods' files, so their Files must still exist.
  Pack pack() const;
  std::size_t pack_size() const;
};

// Goes on past errors, so as to report them all. Throws Failure only for a stack that is too large.
// The stack's baseline is one of the alternatives of the one given, if the mods belong there.
Stack compile(const SharedBaseline& baseline, std::span<const ModInput> inputs, Report& report);

// The pack of the baseline alone, which a store keeps for portable stamps.
Pack pack_of(const Baseline& baseline);

}  // namespace rulepack::compiler
