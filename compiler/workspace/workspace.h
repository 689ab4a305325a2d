// The files that operations read, and the baselines that have been loaded from them.
#pragma once

#include <functional>
#include <map>

#include "compiler/workspace/read_log.h"
#include "compiler/workspace/stack.h"

namespace rulepack::compiler {

// An empty report with the options' policy, or one with an error if they allow an unknown code.
Report report_for(const Options& options);

// It keeps its baselines for the next call. One thread may use it at a time.
class Workspace {
 public:
  explicit Workspace(const Files& files) : files_(files) {}

  // It remembers every file that has been read and every folder that has been listed.
  const ReadLog& files() const { return files_; }

  // The baseline that the options name, or else that of the game which the mods name. Gives null
  // after reporting errors.
  SharedBaseline baseline(const Options& options, std::span<const ModInput> mods, Report& report);
  // The one that `since` names, with today's names and ids. Gives null if there is none, or after
  // reporting errors. `has_mods` is false if the baseline itself is checked.
  SharedBaseline earlier_baseline(const Options& options, const Baseline& now, bool has_mods,
                                  Report& report);
  // The one that the last call went by, or null.
  const SharedBaseline& last_baseline() const { return last_baseline_; }

  // Reads the inputs as mods, or else the one that has been opened, and loads their baseline into
  // the options.
  std::vector<ModInput> open_mods(Options& options, Report& report,
                                  std::optional<Input> opened = {});
  // Opens and compiles them. Despite errors it gives whatever could be made of the mods, unless
  // there is no baseline. It does not throw.
  std::optional<Stack> stack(const Options& given, Report& report,
                             std::optional<Input> opened = {});

  // Drops the baselines that this file or folder, which has changed, is or may become a part of.
  void forget(std::string_view path);

  // A long operation calls this as it goes, if it is set.
  std::function<void(std::size_t done, std::size_t total)> on_progress;

 private:
  struct CachedBaseline {
    SharedBaseline baseline;
    std::unique_ptr<const ReadLog> log;  // What loading it took.
  };
  using CacheKey = std::tuple<std::string, std::string, std::vector<std::string>, std::string,
                              std::string, FromPack>;

  SharedBaseline load(const Options& options, FromPack which, Report& report);

  ReadLog files_;
  std::map<CacheKey, CachedBaseline> baselines_;
  SharedBaseline last_baseline_;
};

// These two steps are shared with a batch. `has_mods` is false if the baseline itself is checked.
void report_warnings_of(const Baseline& baseline, bool has_mods, Report& report);
void warn_of_update(const Stack& stack, const SharedBaseline& earlier, Report& report);

}  // namespace rulepack::compiler
