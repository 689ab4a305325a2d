// The rule that tells Make and Ninja what a pack was built from.
#pragma once

#include "tools/rulepack/command.h"

namespace rulepack::cli {

// Stages the file that --depfile names, if it is given, for that output.
// It must come before the output is written, since the depfile may name itself as an input.
void stage_depfile(Invocation& call, const std::string& output);

}  // namespace rulepack::cli
