// From what the user named to a game and its baseline.
#pragma once

#include <mutex>

#include "compiler/game/game.h"
#include "compiler/pack/unpacked.h"

namespace rulepack::compiler {

// It never changes once loaded, so builds on any number of threads share it.
struct Baseline {
  // It finishes the rules. `known_hash` is that of the rules as given, if a pack has told it.
  Baseline(const Game& its_game, Ruleset ruleset, std::optional<Hash> known_hash = {});

  const Game& game;
  Ruleset unfinished;  // What mods are merged into.
  Value rules;         // What a build with no mods gives.
  Hash hash;
  std::vector<Diagnostic> warnings;  // From reading its files.

  std::shared_ptr<const Phrasebook> phrasebook;

  // One line on what its mods cannot be checked for, or "".
  std::string caveat() const;
  const Schema& schema() const { return *unfinished.schema; }
  // Whether the game's rules find the very same in the baseline alone, so that no mod caused it.
  bool has_finding(const Diagnostic& diagnostic) const;

 private:
  mutable std::once_flag checked_;
  mutable std::set<std::tuple<std::string, std::string, std::string>> findings_;
};

using SharedBaseline = std::shared_ptr<const Baseline>;

// A built-in game or a .fbs file, and a path. With no game, it is the one that the baseline names,
// or else the default. With no path, it is the game's latest built-in baseline.
struct BaselineChoice {
  std::string game = {};
  std::string path = {};
  std::vector<std::string> include = {};  // Where else the files that a .fbs includes may be.
  // The game's phrasebook. With none, it is sought in the checkout that the baseline lies in.
  std::string phrasebook = {};
  // Of a pack with mods in it, take the baseline that they were merged into.
  bool without_mods = false;

  bool operator<(const BaselineChoice& other) const {
    return std::tie(game, path, include, phrasebook, without_mods) <
           std::tie(other.game, other.path, other.include, other.phrasebook, other.without_mods);
  }
};

// Gives null after reporting errors. Otherwise the warnings are the baseline's to tell.
SharedBaseline read_baseline(const Files& files, const BaselineChoice& choice, Report& report);

// Whether some built-in game takes it for a baseline in its own format.
bool is_native_baseline(const Input& input);

// The baseline that a pack was built on, from its history.
SharedBaseline baseline_of(const Unpacked& pack);

}  // namespace rulepack::compiler
