// The files that a path or pattern in `$include` stands for. They are found by listing folders from
// the including file's own, so nothing hidden, linked or outside it can be reached.
#pragma once

#include <map>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// The contents of each folder that has been listed, so that many patterns list it only once.
using FolderListings = std::map<std::string, std::vector<FolderItem>>;

// Adds to `paths` the files that `pattern` names in or below `folder`.
void expand_pattern(const Files& files, const std::string& folder, const Node& pattern,
                    FolderListings& listings, std::set<std::string>& paths, Report& report);

}  // namespace rulepack::compiler
