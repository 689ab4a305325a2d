// A mod, read as far as it can be without its baseline.
#pragma once

#include <optional>
#include <span>

#include "compiler/game/game.h"
#include "compiler/syntax/includes.h"

namespace rulepack::compiler {

// After a fault, which has been reported, it has neither parts nor a native game.
struct ModInput {
  Input input;  // Without its bytes. An archive has become the folder that the mod is in.
  Parts parts = {};
  const Game* native_game = nullptr;  // The game whose own format it is in, and which reads it.
  std::string default_id = {};        // The name of its file or folder.
  std::shared_ptr<const Files> archive = {};
};

struct ModOptions {
  const Game* game = nullptr;  // Null if that is not known yet.
  // A mod that is a folder may always include what is in it. A loose file may lie among anything.
  bool loose_files_include = false;
};

ModInput open_mod(Input input, ModOptions options, Report& report);
ModInput open_mod(const Files& files, const std::string& argument, ModOptions options,
                  Report& report);

// The folder of an archive that its content is in: a download has it at the top, or in one folder.
Input folder_in(const Files& archive, const std::string& name);

// Whether the folder or archive has a mod file, or is in some game's own format.
bool holds_mod(const Input& input);

// The built-in game that the first of them to name one is for, or else the default.
const Game& game_of(std::span<const ModInput> mods);

}  // namespace rulepack::compiler
