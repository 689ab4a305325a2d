#include "compiler/pack/unpacked.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void verify(Invocation& call) {
  call.json["packs"] = Json::array();
  for (const std::string& path : call.arguments.operands) {
    call.report.attempt([&] {
      const Unpacked pack(read_pack(path), display_name(path));
      pack.verify();
      const std::string ruleset = pack.pack().ruleset_hash().hex();
      call.json["packs"].push_back({{"file", display_name(path)}, {"ruleset", ruleset}});
      call.text += compose("sound  {}  {}\n", ruleset, printable(display_name(path)));
    });
  }
}

}  // namespace

const Command verify_command{"verify",
                             "Check a pack's checksum, structure, history and hashes",
                             {"PACK", 1, Operands::any, "Packs, or -"},
                             "",
                             "rulepack verify packs/*.rulepack",
                             verify};

}  // namespace rulepack::cli
