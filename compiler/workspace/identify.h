// Tells what an input is. Every command, the editor and the workbench ask here. Errors throw
// Failure.
#pragma once

#include "compiler/model/input.h"
#include "compiler/workspace/options.h"

namespace rulepack::compiler {

// What the caller hopes for. It settles what a doubtful input is, and how large a file may be.
enum class Expect { mod, baseline, anything };

// The argument is a path, "-", a link, a stamp or a hash. A file of that name beats the last three.
// The options tell which game and baseline have been named.
Input open_input(const Files& files, const std::string& argument, Expect expect,
                 const Options& options = {});

bool is_link(std::string_view text);
// Whether the text is a ruleset hash, or enough of its first digits.
bool is_hash(std::string_view text);

}  // namespace rulepack::compiler
