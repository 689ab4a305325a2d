// Diagnostics for programs. The form for people is the library's to_text.
#pragma once

#include <rulepack/compiler.h>

#include "compiler/write/json.h"

namespace rulepack::cli {

compiler::Json diagnostic_json(const compiler::Diagnostic& diagnostic);

// A workflow command, which GitHub Actions shows as an annotation.
std::string diagnostic_annotation(const compiler::Diagnostic& diagnostic);

}  // namespace rulepack::cli
