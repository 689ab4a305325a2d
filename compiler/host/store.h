// Writing to a store. pack/stored.h reads one. Faults throw Failure.
#pragma once

#include "compiler/base/report.h"

namespace rulepack::compiler {

enum class Stored { added, already_there, mended };

// Safe from many processes at once. A sound entry is never replaced, and if it has other titles
// there is a warning.
Stored add_to_store(const std::string& folder, const Pack& pack, Report& report);

// Verifies the pack in a file, and adds it after the baseline that it was built on.
std::pair<Hash, Stored> add_file_to_store(const std::string& folder, const std::string& path,
                                          Report& report);

}  // namespace rulepack::compiler
