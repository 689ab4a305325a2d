// A mod, read as far as it can be without its baseline.
#pragma once

#include <span>

#include "compiler/model/input.h"
#include "compiler/plugin/game.h"
#include "compiler/syntax/includes.h"
#include "compiler/workspace/options.h"

namespace rulepack::compiler {

// After an error, which has been reported, it has neither parts nor a native game.
struct ModInput {
  Input input;  // Without its bytes.
  Parts parts = {};
  bool has_folder = false;      // All that lies in the folder of its parts is its own.
  std::string default_id = {};  // The name of its file or folder.
};

ModInput open_mod(Input input, const Options& options, Report& report);
ModInput open_mod(const Files& files, const std::string& argument, const Options& options,
                  Report& report);

// The built-in game that the first of them to name one is for, or else the default.
const Game& game_of(std::span<const ModInput> mods);

}  // namespace rulepack::compiler
