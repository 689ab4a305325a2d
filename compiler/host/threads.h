// The only threads that rulepack starts.
#pragma once

#include "compiler/workspace/batch.h"

namespace rulepack::compiler {

// Shares the jobs among that many threads, or with 0 among one for each core.
JobRunner on_threads(unsigned count);

}  // namespace rulepack::compiler
