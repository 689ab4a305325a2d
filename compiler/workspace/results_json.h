// The JSON of every result. docs/commands.md lists the members, which are promised to stay.
#pragma once

#include "compiler/export/json.h"
#include "compiler/workspace/results.h"

namespace rulepack::compiler {

Json to_json(const OperationResult& result);  // The members that its data gives.
Json to_json(const Summary& summary);
Json to_json(const Verified& verified);

Json to_json(const Comparison& comparison);

Json to_json(const Fixes& fixes);
Json to_json(const Batch& batch);  // The manifest.
Json to_json(const Diagnostic& diagnostic);

// A result's object as text, with "diagnostics" as its last member.
std::string with_diagnostics(Json result, std::span<const Diagnostic> diagnostics);

}  // namespace rulepack::compiler
