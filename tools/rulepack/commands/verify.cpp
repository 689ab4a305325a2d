#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void run_verify(Invocation& call) {
  const auto result = call.perform();
  if (!result) return;
  for (const Verified& pack : std::get<std::vector<Verified>>(result->data))
    call.text += formatted("sound  {}  {}\n", pack.ruleset.hex(), printable(pack.file));
}

}  // namespace

const Command verify_command{"verify",
                             "Check a pack's checksum, structure, history and hashes",
                             {"PACK", "Packs, or -"},
                             "",
                             "rulepack verify packs/*.rulepack",
                             run_verify};

}  // namespace rulepack::cli
