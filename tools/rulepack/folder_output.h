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

std::vector<std::string> paths_in(const std::string& folder, std::vector<std::string> names);
std::vector<std::string> names_of(const FilesInMemory& files);

}  // namespace rulepack::cli
