// Tells what a folder or a zip holds, for identify.h.
#pragma once

#include <optional>

#include "compiler/workspace/identify.h"

namespace rulepack::compiler {

// Gives the folder its kind, and its game if it is in a game's own format.
Input identify_folder(Input folder, Expect expect, const Options& options = {});
// A download has its content at the top of the zip, or in one folder. This gives that folder.
Input identify_archive(const std::string& name, const std::shared_ptr<const Files>& archive,
                       Expect expect, const Options& options);

// Whether the path is that folder or lies inside it. Neither has to exist.
bool lies_within(const Files& files, std::string_view folder, std::string_view path);

// The names of the folder's mod.json, mod.yaml and the like. A valid mod has one.
std::vector<std::string> mod_files_in(const Input& folder);

// Whether the file is a .fbs file that names a root table, and not one that is only included.
bool is_root_schema(const Files& files, const std::string& path);
// The options that name the game and the baseline in a folder, if it holds a whole game.
std::optional<Options> game_in(const Input& folder);

// The game that the options name, or else every built-in one.
std::vector<const Game*> possible_games(const Options& options);
// The built-in game, of those that the options allow, whose own kind of baseline the input is.
const Game* owner_of_baseline(const Input& input, const Options& options);

}  // namespace rulepack::compiler
