// Diagnostics for programs. The form for people is the library's to_text.
#pragma once

#include <rulepack/compiler.h>

#include "compiler/write/json.h"

namespace rulepack::cli {

// The result's object as text, with "diagnostics" as its last member.
std::string with_diagnostics(compiler::Json result,
                             std::span<const compiler::Diagnostic> diagnostics);

// A workflow command, which GitHub Actions shows as an annotation.
std::string diagnostic_annotation(const compiler::Diagnostic& diagnostic);

}  // namespace rulepack::cli
