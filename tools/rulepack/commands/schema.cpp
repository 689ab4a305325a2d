#include "compiler/write/json_schema.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void schema(Invocation& call) {
  const auto baseline = load_baseline(call.baseline_choice(), {}, call.report);
  if (!baseline) return;
  call.report.drop_baseline_warnings();
  const Syntax syntax = call.arguments.yaml ? Syntax::yaml : Syntax::json;
  call.text_is_json =
      !call.deliver(json_schema(*baseline->game, baseline->schema(), baseline->rules, syntax));
  if (call.text_is_json) return;
  call.json["file"] = call.arguments.output;
  call.text = compose("Wrote {}\n", printable(call.arguments.output));
}

}  // namespace

const Command schema_command{"schema",
                             "Print a JSON Schema with which editors complete and check a mod",
                             {},
                             "--yaml -o --game --baseline",
                             "rulepack schema --yaml -o mod.schema.json",
                             schema};

}  // namespace rulepack::cli
