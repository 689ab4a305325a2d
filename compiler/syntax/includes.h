// A mod or baseline in many files, which `$include` names.
#pragma once

#include <map>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/edit.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

struct Parts {
  std::vector<Source> sources = {};  // Each file precedes the files that it includes.
  bool is_complete = true;           // False if a part could not be found or read.
  UnreadFiles unread = {};
  std::string folder = {};  // The names of the folders above this one say nothing of a part.
  // For a baseline that is a whole folder: that folder's name, which may be a field's too.
  std::string folder_name = {};
  Inclusions inclusions = {};
  // For each part with $files, by its normal_path: the files that it lists.
  std::map<std::string, std::set<std::string>> listed = {};

  // The path by which the part may be named after a field.
  std::string path_of(const Source& part) const;
};

void warn_of_unread(const UnreadFiles& files, Report& report);

// The first $include or $files at the top of a file, or null. Either needs the file's folder.
const Member* first_pattern_in(const Node& root);

// Returns `first` and every file that it includes at any depth, each once. If `files` is null,
// $include and $files are errors. Throws Failure past a mod's limits.
Parts read_parts(Source first, const Files* files, Report& report);

// Every file of rules in and below the folder, as `$include` would give them. A file that would be
// passed over for its extension, such as units.rul, is read too if `is_wanted` accepts its path.
Parts read_folder_of_parts(const Files& files, const std::string& folder,
                           const std::function<bool(const std::string&)>& is_wanted,
                           Report& report);

// A CSV file, or the sheets of a workbook.
Parts read_sheet_parts(const std::string& path, std::string bytes, Report& report);

}  // namespace rulepack::compiler
