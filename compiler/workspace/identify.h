// The one place that tells what an input is. Faults throw Failure.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/input.h"

namespace rulepack::compiler {

// What a command hopes for, which decides how large a file may be.
enum class Expect { mod, baseline, anything };

// The argument is a path, "-", a link, a stamp or a hash. A file of that name beats the last three.
Input open_input(const Files& files, const std::string& argument, Expect expect);

// The name counts only where the bytes leave a doubt.
InputKind identify(std::string_view name, std::string_view bytes);

bool is_link(std::string_view text);

}  // namespace rulepack::compiler
