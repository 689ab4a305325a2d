#include "compiler/base/memory_files.h"
#include "compiler/model/canonical.h"
#include "compiler/model/diff.h"
#include "compiler/workspace/convert.h"

namespace rulepack::compiler {
namespace {

// A mod in the game's format, and how it falls short once it is read back.
struct NativeTrial {
  FilesInMemory files;
  std::string fault = {};                // Empty if the game would play by the same rules.
  std::vector<std::string> drifts = {};  // What changes the hash all the same.
};

std::string told(const Value& value) {
  return std::string(first_code_points(json_of(value), 80));
}

std::string inexpressible(const Change& miss) {
  const std::string path = to_text(miss.path);
  if (is_of_list(miss) && !diff_items(miss.before, miss.after).removed.empty())
    return compose("it cannot remove items from {}", path);
  if (is_of_list(miss)) return compose("it can only add to the end of {}", path);
  return miss.after ? compose("it cannot make {} {}", path, told(miss.after))
                    : compose("it cannot remove {}", path);
}

NativeTrial try_native(const SharedBaseline& baseline, const NativeTarget& target,
                       bool is_foundation) {
  NativeTrial trial{baseline->game.format->write_mod(target.before, target.after, is_foundation)};
  FilesInMemory in_folder;
  for (const auto& [path, bytes] : trial.files) in_folder.emplace("mod/" + path, bytes);
  const MemoryFiles files(in_folder);
  Report report;
  const ModInput input = open_mod(files, "mod", {&baseline->game}, report);
  const Stack read_back = compile(baseline, {&input, 1}, report);

  std::set<std::string> renumbered;
  for (const Change& miss : diff(read_back.rules(), target.finished)) {
    // An entry that is written whole can lack a field only where the game has no default for it.
    const bool is_default =
        miss.before && !miss.after && miss.path.size() == 3 && !miss.before.is_written();
    if (miss.is_position) {
      if (renumbered.insert(miss.path.front()).second)
        trial.drifts.push_back(compose("the game's format gives {} another position, {}",
                                       to_text({miss.path.begin(), miss.path.end() - 1}),
                                       told(miss.before)));
    } else if (is_default) {
      trial.drifts.push_back(compose("{} is not set, and the game makes it {}", to_text(miss.path),
                                     told(miss.before)));
    } else if (trial.fault.empty()) {
      trial.fault = inexpressible(miss);
    }
  }
  if (trial.fault.empty() && report.error_count() > 0) {
    const std::vector<Diagnostic> found = report.sorted();
    trial.fault = std::ranges::find(found, Severity::error, &Diagnostic::severity)->message;
  }
  return trial;
}

}  // namespace

FilesInMemory convert_to_native(const SharedBaseline& baseline, const NativeTarget& target,
                                Report& report) {
  NativeTrial trial = try_native(baseline, target, target.is_foundation.value_or(false));
  if (!target.is_foundation && (!trial.fault.empty() || !trial.drifts.empty())) {
    if (NativeTrial whole = try_native(baseline, target, true);
        whole.fault.empty() && whole.drifts.empty())
      trial = std::move(whole);
  }
  if (!trial.fault.empty()) {
    throw Failure(codes::cannot_convert, "",
                  compose("the game's format cannot express these rules: {}", trial.fault));
  }
  const std::size_t warnings = report.warning_count();
  for (std::string& drift : trial.drifts) report.add(codes::not_exact, "", std::move(drift));
  if (report.warning_count() > warnings) {
    throw Failure(
        codes::cannot_convert, "",
        compose("the mod would not give the same ruleset hash; allow {} to write it all the same",
                codes::not_exact.name));
  }
  return std::move(trial.files);
}

}  // namespace rulepack::compiler
