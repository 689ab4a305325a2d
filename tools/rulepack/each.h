// What `build --each` and `check --each` share.
#pragma once

#include "tools/rulepack/command.h"

namespace rulepack::cli {

// Fills in the rest of the options from the arguments, shows progress, and gives nothing if any mod
// failed, unless --keep-going.
std::optional<Batch> run_each(Invocation& call, BatchOptions options);

// Throws Failure if Ctrl-C or the like is waiting.
void heed_interrupt(const Invocation& call);

void refuse_mods_beside_each(const Arguments& arguments);

}  // namespace rulepack::cli
