#include "compiler/workspace/convert_native.h"

#include "compiler/base/memory_files.h"
#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"
#include "compiler/workspace/read_back.h"

namespace rulepack::compiler {
namespace {

// A mod in the game's format, and how it falls short once it is read back.
struct NativeTrial {
  FilesInMemory files;
  std::string error = {};                // Empty if the game would play by the same rules.
  std::vector<std::string> drifts = {};  // What changes the hash all the same.
};

std::string told(const Value& value) {
  return std::string(first_code_points(json_of(value), 80));
}

std::string inexpressible(const Change& miss) {
  const std::string path = to_text(miss.path);
  if (is_of_list(miss) && !diff_items(miss.before, miss.after).removed.empty())
    return formatted("it cannot remove items from {}", path);
  if (is_of_list(miss)) return formatted("it can only add to the end of {}", path);
  return miss.after ? formatted("it cannot make {} {}", path, told(miss.after))
                    : formatted("it cannot remove {}", path);
}

NativeTrial try_native(const SharedBaseline& baseline, const NativeTarget& target,
                       bool is_foundation) {
  NativeTrial trial{baseline->game.format->write_mod(target.before, target.after, is_foundation)};
  FilesInMemory in_folder;
  for (const auto& [path, bytes] : trial.files) in_folder.emplace("mod/" + path, bytes);
  const MemoryFiles files(in_folder);
  Report report;
  const ModInput input = open_mod(files, "mod", {.loaded = baseline}, report);
  const Stack read_back = compile(baseline, {&input, 1}, report);

  std::set<std::string> renumbered;
  for (const Change& miss : diff(read_back.rules(), target.finished)) {
    const bool is_default = miss.before && !miss.after && !miss.before.is_written() &&
                            baseline->game.format->fills_in(miss.path);
    if (miss.is_position) {
      if (renumbered.insert(miss.path.front().key).second)
        trial.drifts.push_back(formatted("the game's format gives {} another position, {}",
                                         to_text(Path(miss.path.begin(), miss.path.end() - 1)),
                                         told(miss.before)));
    } else if (is_default) {
      trial.drifts.push_back(formatted("{} is not set, and the game makes it {}",
                                       to_text(miss.path), told(miss.before)));
    } else if (trial.error.empty()) {
      trial.error = inexpressible(miss);
    }
  }
  if (trial.error.empty() && report.error_count() > 0) trial.error = report.first_error().message;
  return trial;
}

}  // namespace

FilesInMemory convert_to_native(const SharedBaseline& baseline, const NativeTarget& target,
                                Report& report) {
  NativeTrial trial = try_native(baseline, target, target.is_foundation.value_or(false));
  if (!target.is_foundation && (!trial.error.empty() || !trial.drifts.empty())) {
    if (NativeTrial whole = try_native(baseline, target, true);
        whole.error.empty() && whole.drifts.empty())
      trial = std::move(whole);
  }
  if (!trial.error.empty()) {
    throw Failure(codes::cannot_convert, "",
                  formatted("the game's format cannot express these rules: {}", trial.error));
  }
  require_exact("the mod", std::move(trial.drifts), report);
  return std::move(trial.files);
}

}  // namespace rulepack::compiler
