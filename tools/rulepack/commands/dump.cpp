#include "compiler/model/canonical.h"
#include "compiler/pack/unpacked.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void dump(Invocation& call) {
  const std::string& path = call.arguments.operands.front();
  const Unpacked pack(read_pack(path), display_name(path));
  call.text = document_of(
      pack.pack().game(), pack.rules(),
      {.gameplay_only = call.arguments.gameplay, .indented = !call.arguments.canonical});
  call.text_is_json = true;
}

}  // namespace

const Command dump_command{"dump",
                           "Print a pack's whole ruleset as JSON",
                           {"PACK", 1, 1, "A pack, or -"},
                           "--canonical --gameplay",
                           "rulepack dump --canonical my-mod.rulepack | xxhsum -H2",
                           dump};

}  // namespace rulepack::cli
