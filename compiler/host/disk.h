// The file system, and standard input as "-".
#pragma once

#include "compiler/base/files.h"

namespace rulepack::compiler {

const Files& disk();

bool is_same_file(std::string_view a, std::string_view b);

}  // namespace rulepack::compiler
