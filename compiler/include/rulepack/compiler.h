// The rulepack compiler as a library (C++20). Neither function prints or writes anything, bad input
// comes back as diagnostics, and any number of threads may call them at once. Paths are UTF-8.
#pragma once

#include <rulepack/rulepack.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler {

enum class Severity { warning, error };

struct Location {
  std::string file;  // Empty if no file is at fault.
  int line = 0;      // From 1, or 0 if the fault is with the file as a whole.
  int column = 0;    // From 1, in code points.
  // The source line in three parts, shortened if it is long.
  std::string before;
  std::string marked;
  std::string after;
};

struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;  // Stable, and listed in docs/diagnostics.md.
  std::string message;
  std::string path;  // The value concerned, such as units.spearman.cost.
  Location location;
  std::string suggestion;  // What to write instead, if that is known.
  std::vector<Location> related;
};

// The diagnostic as the command prints it, in lines that are safe for a terminal.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);

// There is a pack unless there is an error among the diagnostics.
struct Outcome {
  std::optional<Pack> pack;
  std::vector<Diagnostic> diagnostics;
};

// The options mean what the command's flags of those names do. Empty ones take the defaults.
struct BuildOptions {
  std::vector<std::string> mods;
  std::string game;
  std::string baseline;
};

// Checks the mods and merges them, in order, into the baseline.
Outcome build(const BuildOptions& options);

struct ReproduceOptions {
  std::string store;
  std::string game;
  std::string baseline;
};

// Brings back the ruleset that a save was stamped with: from the store, from the built-in
// baselines, or by a portable stamp's patch. The ruleset hash is recomputed, and must match.
Outcome reproduce(std::string_view save, const ReproduceOptions& options = {});

}  // namespace rulepack::compiler
