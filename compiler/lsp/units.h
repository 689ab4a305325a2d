// What an editor's file is a part of: a mod, a baseline, or nothing of rulepack's.
#pragma once

#include "compiler/workspace/project.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

// What is checked together.
struct Unit {
  Options options;  // With no inputs, it is the baseline.
  std::string project_file;

  // It has too little in it to tell. Completion is of use there, but diagnostics could be a
  // nuisance.
  bool is_guess = false;
};

// The editor's `settings` win over rulepack.yaml, as the command's flags do. The report gets the
// errors in that file. A file that `was_mod` stays one, whatever is done to its text.
std::optional<Unit> unit_of(const Files& files, Workspace& workspace, const std::string& path,
                            const Options& settings, bool was_mod, Report& report);

}  // namespace rulepack::compiler
