// The waiting that --watch does between runs.
#pragma once

#include <filesystem>

#include "tools/rulepack/console.h"

namespace rulepack::cli {

// Waits until one of the files or folders changes, and tells whether one did before an interrupt.
// A file that was saved since `started` has changed already, since the run may have missed that.
bool wait_for_change(const std::vector<std::string>& paths, std::filesystem::file_time_type started,
                     const Console& console);

}  // namespace rulepack::cli
