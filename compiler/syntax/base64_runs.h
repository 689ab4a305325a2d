// Decodes each long run of base64 digits in a stream, in either alphabet. A run goes on over line
// breaks, indentation and the escapes of JSON and XML.
#pragma once

#include "compiler/syntax/wrappings.h"

namespace rulepack::compiler {

// Letters that stand just before the base64 join its run, so a run is decoded from each of its
// first four digits. Each of these phases has a sink from `make_sink`, which is finished after each
// run.
std::unique_ptr<Sink> base64_sink(const std::function<std::unique_ptr<Sink>()>& make_sink);

}  // namespace rulepack::compiler
