// From what the user named to a game and its baseline.
#pragma once

#include <mutex>

#include "compiler/bind/names.h"
#include "compiler/game/game.h"
#include "compiler/model/canonical.h"
#include "compiler/pack/unpacked.h"

namespace rulepack::compiler {

// What one build has worked out, and the next on the same baseline need only bring up to date.
struct Memo {
  Names names;
  Value sound_rules;  // The last that met the schema's rules.
};

// Its rules never change once loaded, so builds on any number of threads share it.
struct Baseline {
  // It finishes the rules. `known` are the hashes of the rules as given, if a pack has told them.
  Baseline(const Game& its_game, Ruleset ruleset, std::optional<Hashes> known = {});

  const Game& game;
  Ruleset unfinished;  // What mods are merged into.
  Value rules;         // What a build with no mods gives.
  Hashes hashes;
  std::vector<Diagnostic> warnings;  // From reading its files.

  std::shared_ptr<const Phrasebook> phrasebook;

  // One line on what its mods cannot be checked for, or "".
  std::string caveat() const;
  const Schema& schema() const { return *unfinished.schema; }
  // Whether the game's rules find the very same in the baseline alone, so that no mod caused it.
  bool has_finding(const Diagnostic& diagnostic) const;

  // A build has its memo to itself, and gives it back when it is done.
  Memo take_memo() const;
  void give_back(Memo memo) const;

 private:
  mutable std::mutex memos_lock_;
  mutable std::vector<Memo> memos_;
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
