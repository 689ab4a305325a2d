// An output that is a folder of files.
#pragma once

#include "tools/rulepack/command.h"

namespace rulepack::cli {

// Throws Failure unless those files may be put straight into that folder, which exists.
using FolderGuard = void(const std::string& folder, const FilesInMemory& files);

// Refuses a command line whose -o names no folder.
void require_output_folder(const Invocation& call);

// Stages the files in and below the folder of -o, and makes their names the result.
void deliver_folder(Invocation& call, const FilesInMemory& files, FolderGuard* guard);

}  // namespace rulepack::cli
