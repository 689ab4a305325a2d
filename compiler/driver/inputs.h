// From what the user named to a game, its baseline and its mods.
#pragma once

#include <optional>
#include <span>

#include "compiler/games/game.h"
#include "compiler/model/source.h"
#include "compiler/pack/unpacked.h"

namespace rulepack::compiler {

// A mod as far as it can be read before its game is known.
struct ModInput {
  std::string argument;
  bool is_own_form = false;  // A folder that only its game can read.
  std::optional<Source> source = {};
};

// The mod.json or mod.yaml of a folder, or "". Throws Failure if it has several.
std::string mod_file_in(const std::string& folder);
// Faults are reported, and leave the input with no source.
ModInput open_mod(const std::string& argument, int index, Report& report);
std::vector<ModInput> open_mods(std::span<const std::string> arguments, Report& report);

struct Baseline {
  const Game* game;
  Ruleset unfinished;  // What mods are merged into.
  Value rules;         // What a build with no mods gives.
  Hash hash;

  const Schema& schema() const { return *unfinished.schema; }
};

// --game and --baseline. Either may be empty.
struct BaselineChoice {
  std::string game;
  std::string path;
};

// With no choice of game, it is the one that the baseline or else a mod names, or else the default.
// Gives nothing after reporting errors.
std::optional<Baseline> load_baseline(const BaselineChoice& choice, std::span<const ModInput> mods,
                                      Report& report);

// The baseline that a pack was built on, from its history.
Baseline baseline_of(const Unpacked& pack, std::string_view file);

}  // namespace rulepack::compiler
