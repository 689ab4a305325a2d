// The files that a path or pattern in `$include` stands for. They are found by listing folders from
// the including file's own, so nothing hidden, linked or outside it can be reached.
#pragma once

#include <map>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

class PathPatterns {
 public:
  PathPatterns(const Files& files, Report& report) : files_(files), report_(report) {}

  // Adds what the pattern names in or below the folder to `paths`.
  void find(const std::string& folder, const Node& pattern, std::set<std::string>& paths);

 private:
  class Search;

  const std::vector<FolderItem>& items_in(const std::string& folder);

  const Files& files_;
  Report& report_;
  std::map<std::string, std::vector<FolderItem>> listings_;
};

}  // namespace rulepack::compiler
