// What the library for C needs beside the public header.
#pragma once

#include <rulepack/compiler.h>

namespace rulepack::compiler {

// The same as `build`, but this fills `watch_paths` and not the list that the options point to.
// Threads can then share the options, which may hold whole files and so be costly to copy.
Outcome build_watching(const BuildOptions& options, std::vector<std::string>* watch_paths);

}  // namespace rulepack::compiler
