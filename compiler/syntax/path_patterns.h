// The files that a path or pattern in `$include` or `$files` stands for. They are found by listing
// folders from the including file's own, so nothing hidden, linked or outside it can be reached.
#pragma once

#include <map>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/language/directives.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// What the patterns of one mod share.
struct FolderListings {
  std::map<std::string, std::vector<FolderItem>> items;  // So that each folder is listed only once.
  std::size_t names_tried = 0;  // Each pattern with a * tries every name, so this has a limit.
  // The files in an included folder that seem to hold rules but cannot be read, each with advice.
  std::map<std::string, std::string> passed_over = {};
};

// Adds to `paths` the files that `pattern` names in or below `folder`. Under $files a folder stands
// for all its files, and under $include for its files of rules. Throws Failure past a limit.
void expand_pattern(const Files& files, const std::string& folder, const Directive& directive,
                    const Node& pattern, FolderListings& listings, std::set<std::string>& paths,
                    Report& report);

}  // namespace rulepack::compiler
