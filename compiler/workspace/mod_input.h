// A mod, read as far as it can be without its baseline.
#pragma once

#include <optional>
#include <span>

#include "compiler/game/game.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// After a fault, which has been reported, it has neither a source nor a native game.
struct ModInput {
  Input input;  // Without its bytes, which the source has.
  std::optional<Source> source = {};
  const Game* native_game = nullptr;  // The game whose own format it is in, and which reads it.
};

// `game` is null if that is not known yet.
ModInput open_mod(Input input, const Game* game, Report& report);
ModInput open_mod(const Files& files, const std::string& argument, const Game* game,
                  Report& report);

// Whether the folder has a mod file, or is in some game's own format.
bool is_mod_folder(const Input& folder);

// The built-in game that the first of them to name one is for, or else the default.
const Game& game_of(std::span<const ModInput> mods);

}  // namespace rulepack::compiler
