// What a front asks of the workspace.
#pragma once

#include "compiler/workspace/baseline.h"

namespace rulepack::compiler {

// The members are the command's operands and options of those names. Empty ones take the defaults,
// and an operation ignores those that it has no use for.
struct Request {
  std::vector<std::string> inputs = {};
  std::string game = {};
  std::string baseline = {};
  std::string store = {};
  std::string since = {};
  bool loose_files_include = false;  // As in ModOptions.
  std::vector<std::string> include = {};
  std::string uniques = {};
  SharedBaseline loaded = {};  // If given, it stands for `game` and `baseline`.
};

}  // namespace rulepack::compiler
