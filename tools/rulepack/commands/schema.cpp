#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_schema(Invocation& call) {
  if (const auto result = call.perform()) call.deliver_text(*result->document, nullptr);
}

}  // namespace

const Command schema_command{"schema",
                             "Print a JSON Schema with which editors complete and check a mod",
                             {},
                             "--yaml -o --game --baseline",
                             "rulepack schema --yaml -o mod.schema.json",
                             run_schema};

}  // namespace rulepack::cli
