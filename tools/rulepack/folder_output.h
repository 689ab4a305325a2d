// An output that is a folder of files.
#pragma once

#include "tools/rulepack/command.h"

namespace rulepack::cli {

// Refuses a command line whose -o names no folder.
void require_output_folder(const Invocation& call);

// Puts the files in and below the folder of -o and takes the others away, all or nothing. The paths
// are within that folder.
void update_folder(Invocation& call, const FilesInMemory& files,
                   const std::vector<std::string>& to_remove = {});

// Adds the paths to the result: in JSON as that member, and as lines that begin with the verb.
void list_paths(Invocation& call, const std::vector<std::string>& names, const char* member,
                std::string_view verb);
std::vector<std::string> names_of(const FilesInMemory& files);

}  // namespace rulepack::cli
