// What `build --each` and `check --each` share.
#pragma once

#include "compiler/driver/batch.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {

// Fills in the rest of the options from the arguments, shows progress, and gives nothing if any mod
// failed, unless --keep-going.
std::optional<Batch> run_each(Invocation& call, BatchOptions options);

Json manifest_of(const Batch& batch);

}  // namespace rulepack::cli
