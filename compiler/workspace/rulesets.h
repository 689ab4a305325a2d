// The ruleset that any input stands for. Errors in opening one throw Failure.
#pragma once

#include "compiler/pack/unpacked.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

Input open_any(const Workspace& workspace, const Options& options, const std::string& argument);
// Opens the first input. Where that could be a mod or a baseline, it is a mod, so that a mod which
// forgets its name gets an error and does not pass for the whole game.
Input open_only_input(const Workspace& workspace, const Options& options);
// Builds or reproduces the input, as need be. Gives nothing after reporting errors.
std::unique_ptr<History> ruleset_of(Workspace& workspace, const Options& options, Input input,
                                    Report& report);
// The same for the first of the options' inputs.
std::unique_ptr<History> first_ruleset(Workspace& workspace, const Options& options,
                                       Report& report);

// Gives nothing for rules that were rebuilt from a portable stamp, which names no mods.
std::optional<std::vector<Title>> known_mods(const History& history);

// One side of a comparison. A stamp gives a verdict even if its rules cannot be found.
struct Side {
  std::string name;
  Stamp stamp;
  std::unique_ptr<History> history;  // Null if the rules cannot be found.
                                     // A save's own list beats the mods of a stored pack.
  std::optional<std::vector<Title>> mods = {};
};

// Gives nothing after reporting errors.
std::optional<Side> side_of(Workspace& workspace, const Options& options, Input input,
                            Report& report);

}  // namespace rulepack::compiler
