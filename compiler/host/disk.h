// The file system, and standard input as "-".
#pragma once

#include "compiler/base/files.h"

namespace rulepack::compiler {

const Files& disk();

}  // namespace rulepack::compiler
