// Finds the files that a game or a mod has beside its rules, without reading any.
#pragma once

#include "compiler/model/input.h"
#include "compiler/model/schema.h"
#include "compiler/plugin/game.h"
#include "compiler/syntax/includes.h"

namespace rulepack::compiler {

// The paths in the game's own folder that a `file` field could name. These functions throw Failure
// if a folder cannot be read, or is past a limit.
SharedPaths list_game_files(const Files& files, const std::string& folder, const Schema& schema);

// The files in a mod's folder that its game uses beside the rules, as Format::is_asset tells them.
// A link is reported and left out.
std::vector<ModFile> list_assets(const Input& folder, const Format& format, std::size_t number,
                                 Report& report);

// Sets the mod's offered files and unusable paths, and adds to its unread files. `number` is as
// ModFile::mod. It gives the paths of the gettext files in the mod's folder.
std::vector<std::string> list_mod_files(const Input& input, const Parts& parts,
                                        const Schema& schema, std::size_t number, Mod& mod,
                                        Report& report);

}  // namespace rulepack::compiler
