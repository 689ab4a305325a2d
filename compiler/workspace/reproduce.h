// Brings a ruleset back from its hash or its stamp. Errors throw Failure.
#pragma once

#include "compiler/workspace/options.h"
#include "compiler/workspace/results.h"

namespace rulepack::compiler {

// The stamp in a save's bytes.
Stamp stamp_in(std::string_view save, std::string_view file);

// These look in the options's store, its baseline and the built-in ones. Damaged entries of the
// store that could be done without are reported as warnings.
Pack reproduce_stamp(const Files& files, const Options& options, const Stamp& stamp,
                     Report& report);
// The same for many, where one that cannot be brought back gives nothing.
std::vector<std::optional<Summary>> reproduce_each(const Files& files, const Options& options,
                                                   std::span<const Stamp> stamps, Report& report);
// The digits are in lower case, and may be only the first of the hash.
Pack reproduce_hash(const Files& files, const Options& options, std::string_view digits,
                    Report& report);

}  // namespace rulepack::compiler
