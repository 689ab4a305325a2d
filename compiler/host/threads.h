// The only threads that rulepack starts.
#pragma once

#include "compiler/workspace/batch.h"

namespace rulepack::compiler {

// Runs the jobs on `count` threads. A count of 0 means one thread for each core.
JobRunner on_threads(unsigned count);

}  // namespace rulepack::compiler
