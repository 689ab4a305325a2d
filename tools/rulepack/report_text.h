// A report's diagnostics as the command prints them, in every format but JSON.
#pragma once

#include <rulepack/compiler.h>

#include <span>

namespace rulepack::cli {

// For people. What repeats is folded into one paragraph with a count.
std::string report_text(std::span<const compiler::Diagnostic> diagnostics, bool colour);

// Workflow commands, which GitHub Actions shows as annotations. It keeps ten of each severity for a
// step, so the rest are plain lines in the log.
std::string report_annotations(std::span<const compiler::Diagnostic> diagnostics);

}  // namespace rulepack::cli
