// What an editor's file is a part of: a mod, a baseline, or nothing of rulepack's. The answer goes
// by the files as they are now, and never by what the server has seen before.
#pragma once

#include "compiler/workspace/project.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

// What is checked together.
struct Unit {
  Options options;  // With no inputs, it is the baseline. Otherwise its mod is the last of them.
  std::string project_file;
  std::vector<Diagnostic> project_faults = {};
  // If the file is a loose mod, the files that it includes. They do not say so themselves.
  std::set<std::string> included = {};

  // It has too little in it to tell. Completion is of use there, but diagnostics could be a
  // nuisance.
  bool is_guess = false;
};

struct FoundUnits {
  std::map<std::string, Unit> by_path;  // A file that is nothing of rulepack's is not there.
  std::set<std::string> sources;        // The paths on which the answer depends.
};

// `disk` has the files as they were saved, and may be null. The editor's `settings` win over
// rulepack.yaml, as the command's flags do.
FoundUnits find_units(Workspace& workspace, const Files* disk, std::span<const std::string> paths,
                      const Options& settings);

// The $ keys at the top of a mod's file, as a text to compare. Nothing else in the file bears on
// the units of other files.
std::string directives_of_file(const std::string& path, std::string text);

}  // namespace rulepack::compiler
