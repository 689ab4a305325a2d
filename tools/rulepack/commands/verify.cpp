#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_verify(Invocation& call) {
  call.json["packs"] = Json::array();
  for (const Verified& pack : call.workspace->verify(call.request(), call.report)) {
    call.json["packs"].push_back(to_json(pack));
    call.text += compose("sound  {}  {}\n", pack.ruleset.hex(), printable(pack.file));
  }
}

}  // namespace

const Command verify_command{"verify",
                             "Check a pack's checksum, structure, history and hashes",
                             {"PACK", 1, Operands::any, "Packs, or -"},
                             "",
                             "rulepack verify packs/*.rulepack",
                             run_verify};

}  // namespace rulepack::cli
