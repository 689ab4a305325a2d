#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_dump(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (!is_one_of(arguments.to, {"", "json"}) && arguments.format != "text" &&
      arguments.output.empty())
    refuse_usage("this form needs standard output for itself, so give -o or leave --format out");
  if (const auto result = call.perform()) call.deliver_text(*result->document, nullptr);
}

}  // namespace

const Command dump_command{"dump",
                           "Write a whole ruleset: json, yaml, xlsx or flatbuffer",
                           any_input,
                           "--to --canonical --gameplay -o --store --game --baseline --allow",
                           "rulepack dump --canonical my-mod.rulepack | xxhsum -H2",
                           run_dump};

}  // namespace rulepack::cli
