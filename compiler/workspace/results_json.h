// The JSON of every result. docs/commands.md lists the members, which are promised to stay.
#pragma once

#include "compiler/workspace/results.h"
#include "compiler/write/json.h"

namespace rulepack::compiler {

Json to_json(const Summary& summary);
Json to_json(const Verified& verified);
Json to_json(const Explanation& explanation);
Json to_json(const Comparison& comparison);
Json to_json(const Census& census);
Json to_json(const Batch& batch);  // The manifest.
Json to_json(const Diagnostic& diagnostic);

// A result's object as text, with "diagnostics" as its last member.
std::string with_diagnostics(Json result, std::span<const Diagnostic> diagnostics);

}  // namespace rulepack::compiler
