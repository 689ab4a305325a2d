// From what the user named to a game and its baseline.
#pragma once

#include <mutex>

#include "compiler/language/names.h"
#include "compiler/model/hashes.h"
#include "compiler/pack/exact.h"
#include "compiler/pack/unpacked.h"
#include "compiler/plugin/game.h"
#include "compiler/workspace/options.h"

namespace rulepack::compiler {

// Its rules never change once loaded, so builds on any number of threads share it.
struct Baseline {
  // The constructor works out the derived values. `known` are the hashes of the rules as given, if
  // a pack has told them.
  Baseline(const Game& its_game, const Ruleset& ruleset, std::optional<Hashes> known = {});

  const Game& game;
  Ruleset unfinished;  // What mods are merged into. Its arena holds `rules` too.
  Value rules;         // What a build with no mods gives.
  Hashes hashes;
  Report warnings;  // From reading its files.

  std::shared_ptr<const Phrasebook> phrasebook;

  // It was chosen among the rulesets of an installed game. The usual one has the others, and a
  // stack takes one of them if its mods belong there.
  bool is_chosen = false;
  std::vector<std::shared_ptr<const Baseline>> alternatives;

  bool is_from_pack = false;
  // It is known to pass its schema's checks: it is built in, or is a pack's rules under the pack's
  // own schema.
  bool is_trusted = false;

  enum class Choice { open, made };
  // Lines on which ruleset was chosen, and on what its mods cannot be checked for, or "".
  std::string caveat(Choice choice = Choice::open) const;
  const Schema& schema() const { return *unfinished.schema; }
  const Lineage& lineage() const { return unfinished.lineage; }
  Ruleset finished() const {
    return {unfinished.schema, rules, unfinished.arena, lineage(), unfinished.content};
  }
  // Whether the game's rules give that very diagnostic for the baseline alone, so that no mod
  // caused it.
  bool has_finding(const Diagnostic& diagnostic) const;

  // Whether the baseline passes its schema's checks, so that a build need check only what it
  // changes.
  bool is_valid() const;

  // A build has an index of names to itself, and gives it back for the next build to update.
  Names take_names() const;
  void give_back(Names names) const;

 private:
  mutable std::mutex names_lock_;
  mutable std::vector<Names> spare_names_;
  mutable std::once_flag validated_;
  mutable bool is_valid_ = false;
  mutable std::once_flag checked_;
  mutable std::set<std::tuple<std::string, std::string, std::string>> findings_;
};

using SharedBaseline = std::shared_ptr<const Baseline>;

// The first of the baseline's alternatives that passes the test, or else the baseline itself.
SharedBaseline alternative_or_self(const SharedBaseline& baseline,
                                   const std::function<bool(const Baseline&)>& test);

// The game that the options name, or null if that is left to the baseline or the mods.
const Game* game_named_in(const Options& options);
// The schema of the game that the options name. Gives null after reporting errors.
std::shared_ptr<const Schema> read_schema(const Files& files, const Options& options,
                                          Report& report);

// Which rules to take from a pack that has mods in it.
enum class FromPack { with_mods, without_mods };

// With no game in the options, it is the one that the baseline names, or else the default. With no
// baseline, it is the game's latest built-in one. Gives null after reporting errors, and otherwise
// keeps the warnings in the baseline.
SharedBaseline read_baseline(const Files& files, const Options& options, Report& report,
                             FromPack which = FromPack::with_mods);

inline FailureContext of_another_version(std::string_view pack) {
  return {codes::wrong_format, pack, "this pack is of another version of the game"};
}

// The baseline that a pack was built on, from its history.
SharedBaseline baseline_of(const History& pack, std::string_view name);

}  // namespace rulepack::compiler
