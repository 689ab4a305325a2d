#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_schema(Invocation& call) {
  const Syntax syntax = call.arguments.yaml ? Syntax::yaml : Syntax::json;
  if (const auto schema = call.workspace->editor_schema(call.request(), syntax, call.report))
    call.deliver_text(*schema, nullptr);
}

}  // namespace

const Command schema_command{"schema",
                             "Print a JSON Schema with which editors complete and check a mod",
                             {},
                             "--yaml -o --game --baseline",
                             "rulepack schema --yaml -o mod.schema.json",
                             run_schema};

}  // namespace rulepack::cli
