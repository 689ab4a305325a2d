// Keeps an editor's open files checked. Each unit is built once, however many of its files are
// open, and again only when a file that the build looked at has changed.
#pragma once

#include "compiler/lsp/units.h"
#include "compiler/workspace/session.h"

namespace rulepack::compiler {

struct Build {
  std::optional<Stack> stack;  // Nothing if the game or its baseline cannot be loaded.
  std::vector<Diagnostic> diagnostics;
  std::set<std::string> sources;  // The paths that it read, listed or looked for in vain.
};

struct CheckedFile {
  const Unit* unit = nullptr;  // Null if the file is nothing of rulepack's. Then so is `build`.
  std::shared_ptr<const Build> build = {};
  // The last build with a stack. While a baseline is broken, that one serves for completion.
  std::shared_ptr<const Build> last_whole = {};
};

class Checker {
 public:
  // Files that are not open come from `disk`, which may be null.
  Checker(const Files* disk, Options settings)
      : disk_(disk), session_(disk), settings_(std::move(settings)) {}

  const Files& files() const { return session_.files(); }
  const Options& settings() const { return settings_; }
  const std::map<std::string, CheckedFile>& open_files() const { return open_; }

  // These four take effect at the next update. All paths are absolute.
  void change_settings(Options settings);
  void write(const std::string& path, const std::string& text);
  void close(const std::string& path);
  void note_change_on_disk(const std::string& path) { changed_.insert(path); }

  // This also notices the changes on the disk that nobody has told of.
  void update();

 private:
  using BuildKey = std::tuple<std::vector<std::string>, std::string, std::string, std::string>;

  void note_unless_saved(const std::string& path, std::string_view text);
  std::set<std::string> watch(const std::set<std::string>& sources);
  void update_units();
  void assign_units();
  std::shared_ptr<const Build> build(const Unit& unit);

  const Files* disk_;
  Session session_;
  Options settings_;
  std::map<std::string, CheckedFile> open_;
  std::map<std::string, Unit> units_;  // Each open file's, before includes are taken into account.
  std::set<std::string> unit_sources_;
  std::map<BuildKey, std::shared_ptr<const Build>> builds_;
  std::map<std::string, std::uint64_t> versions_;  // Of every source, when it was last looked at.

  // What has happened since the last update.
  std::set<std::string> changed_;  // Any change, which may bear on any unit.
  std::set<std::string> typed_;    // A change that leaves the units of other files as they are.
  std::set<std::string> opened_;
  bool has_new_settings_ = false;
};

}  // namespace rulepack::compiler
