// The rulepack compiler as a library (C++20). No function here prints or writes anything, bad input
// comes back as diagnostics, and any number of threads may call them at once. Paths are UTF-8.
#pragma once

#include <rulepack/rulepack.h>

#include <compare>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler {

enum class Severity { warning, error };

struct Location {
  std::string file;  // Empty if the problem is not in a file.
  int line = 0;      // From 1, or 0 if the problem is with the file as a whole.
  int column = 0;    // From 1, in code points.
  // The source line in three parts, shortened if it is long.
  std::string before;
  std::string marked;
  std::string after;
  // Just past the end of what is marked.
  int end_line = 0;
  int end_column = 0;
  std::string message = {};  // For a related location: a description of what is there.
};

// Puts text in place of a range. Lines and columns count as in a Location.
struct TextEdit {
  std::string file;
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;
  std::string text;
};

// One step of a path: the name of a field, the id of an entry, or the index of an item in a list.
struct PathStep {
  PathStep(std::string name) : key(std::move(name)) {}
  PathStep(std::string_view name) : key(name) {}
  PathStep(const char* name) : key(name) {}
  explicit PathStep(std::size_t item) : index(item) {}

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied "!= 0" for a pointer.
  auto operator<=>(const PathStep&) const = default;

  std::string key;  // Empty for an item.
  std::optional<std::size_t> index;
};

struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;  // Stable, and listed in docs/diagnostics.md.
  std::string message;
  std::string path;  // The value concerned, such as units.spearman.cost.
  Location location;
  std::string suggestion;  // What to write instead, if that is known.
  std::vector<Location> related;
  std::vector<TextEdit> fix = {};    // Edits that fix the problem, if they are known.
  std::vector<PathStep> steps = {};  // The same as `path`, for a program to follow.
  // Whether `fix` keeps the file's meaning, because it spells out what rulepack reads there anyway.
  // A YAML alias may use the same text for something else, so `check --fix` also compiles the
  // result.
  bool safe = false;
};

// The diagnostic as the command prints it, in lines that are safe for a terminal.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);

// There is a pack unless there is an error among the diagnostics, or under `strict` a warning.
struct Outcome {
  std::optional<Pack> pack;
  std::vector<Diagnostic> diagnostics;
};

// Files held in memory, from path to bytes. Their folders exist by implication. A path that is not
// among them is looked for on the disk.
using FilesInMemory = std::map<std::string, std::string>;

// A game with its baseline, read and checked once for any number of builds. It never changes.
struct Baseline;

// The options mean what the command's flags of those names do. Empty ones take the defaults.
struct BuildOptions {
  std::vector<std::string> mods = {};
  std::string game = {};
  std::string baseline = {};
  bool strict = false;
  std::vector<std::string> allow = {};
  FilesInMemory files = {};
  std::shared_ptr<const Baseline> loaded = {};  // If given, it replaces `game` and `baseline`.
  // Whether a single-file mod may `$include` files beside it, and a mod.yaml bring the pictures and
  // translations beside it. A folder or a zip may always use its own files. Leave this off if
  // untrusted mods share a folder with other files.
  bool loose_files_include = false;
  // If `loaded` is given, it replaces these three too.
  std::string uniques = {};
  std::string assets = {};
  std::vector<std::string> include = {};  // The flag -I: folders of .fbs files.
  // If given, it receives what the build depended on, even if the build fails: the files that it
  // read, the folders that it listed, and the paths that it looked for in vain. To reload, build
  // again when one of these changes, appears or goes. Each thread needs a list of its own.
  std::vector<std::string>* watch_paths = nullptr;
};

// Checks the mods and merges them into the baseline, each after the mods that it requires.
Outcome build(const BuildOptions& options);

struct BaselineOptions {
  std::string game = {};
  std::string baseline = {};
  FilesInMemory files = {};
  std::string uniques = {};
  std::string assets = {};
  std::vector<std::string> include = {};
  // The baseline's own paths, which a build on the loaded baseline does not list again.
  std::vector<std::string>* watch_paths = nullptr;
};

struct BaselineOutcome {
  std::shared_ptr<const Baseline> loaded;  // Null if there is an error among the diagnostics.
  std::vector<Diagnostic> diagnostics;
};

BaselineOutcome load_baseline(const BaselineOptions& options);

struct ReproduceOptions {
  std::string store = {};
  std::string game = {};
  std::string baseline = {};
  FilesInMemory files = {};
  std::vector<std::string> include = {};
  std::shared_ptr<const Baseline> loaded = {};  // One more baseline that a stamp may name.
};

// Brings back the ruleset that a save was stamped with: from the store, from the built-in
// baselines, or by a portable stamp's patch. The ruleset hash is recomputed, and must match.
Outcome reproduce(std::string_view save, const ReproduceOptions& options = {});

}  // namespace rulepack::compiler
