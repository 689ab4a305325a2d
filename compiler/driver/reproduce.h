// Brings a ruleset back from its hash or its stamp. Faults throw Failure.
#pragma once

#include <rulepack/compiler.h>

#include "compiler/base/report.h"

namespace rulepack::compiler {

// The stamp in a save's bytes.
Stamp stamp_in(std::string_view save, std::string_view file);

// Whether the text could be a ruleset hash, or the first 8 or more of its digits.
bool is_hash_prefix(std::string_view text);

// Damaged entries of the store that could be done without are reported as warnings.
Pack reproduce_stamp(const Stamp& stamp, const ReproduceOptions& options, Report& report);
Pack reproduce_hash(std::string_view prefix, const ReproduceOptions& options, Report& report);

}  // namespace rulepack::compiler
