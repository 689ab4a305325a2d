#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_stamp(Invocation& call) {
  const auto stamp = call.workspace->stamp(call.request(), call.arguments.portable, call.report);
  if (!stamp) return;
  call.json["stamp"] = *stamp;
  call.text = *stamp + '\n';
}

}  // namespace

const Command stamp_command{"stamp",
                            "Print the stamp that a save under these rules carries",
                            any_input,
                            "--portable --store --game --baseline --allow",
                            "rulepack stamp --portable my-mod.rulepack",
                            run_stamp};

}  // namespace rulepack::cli
