#include "tools/rulepack/watch.h"

#include <algorithm>

#include "compiler/base/file_paths.h"

namespace rulepack::cli {
namespace {

using FileTime = std::filesystem::file_time_type;

// A path that is missing has the least time there is.
std::vector<FileTime> times_of(const std::vector<std::string>& paths) {
  std::vector<FileTime> times(paths.size());
  std::error_code ignored;
  std::ranges::transform(paths, times.begin(), [&](const std::string& path) {
    return std::filesystem::last_write_time(compiler::native_path(path), ignored);
  });
  return times;
}

}  // namespace

bool wait_for_change(const std::vector<std::string>& paths, FileTime started,
                     const Console& console) {
  const std::vector<FileTime> before = times_of(paths);
  const FileTime now = FileTime::clock::now();
  bool has_changed = false;
  std::error_code ignored;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    // The run's own output may have changed a folder.
    has_changed =
        has_changed || (before[i] > started && before[i] <= now &&
                        !std::filesystem::is_directory(compiler::native_path(paths[i]), ignored));
  }
  while (!console.is_interrupted()) {
    // Also after a change, so that an editor can finish saving.
    console.sleep(std::chrono::milliseconds(100));
    if (has_changed) return true;
    has_changed = times_of(paths) != before;
  }
  return false;
}

}  // namespace rulepack::cli
