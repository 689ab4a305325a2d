// Writing to a store. pack/stored.h reads one. Errors throw Failure.
#pragma once

#include "compiler/base/report.h"

namespace rulepack::compiler {

enum class Stored { added, already_there, mended };

// Many processes may call this at once. An undamaged entry is never replaced. If that entry has
// other mod titles than the pack, there is a warning.
Stored add_to_store(const std::string& folder, const Pack& pack, Report& report);

// Verifies the pack in a file. Adds the baseline that it was built on, and then the pack.
std::pair<Hash, Stored> add_file_to_store(const std::string& folder, const std::string& path,
                                          Report& report);

}  // namespace rulepack::compiler
