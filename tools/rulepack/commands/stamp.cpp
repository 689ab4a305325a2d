#include "compiler/pack/unpacked.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void stamp(Invocation& call) {
  const std::string& path = call.arguments.operands.front();
  const Unpacked checked(read_pack(path), display_name(path));
  checked.verify();
  const std::string text =
      call.arguments.portable ? checked.pack().portable_stamp() : checked.pack().stamp();
  call.json["stamp"] = text;
  call.text = text + '\n';
}

}  // namespace

const Command stamp_command{"stamp",
                            "Print the stamp that a save under this pack carries",
                            {"PACK", 1, 1, "A pack, or -"},
                            "--portable",
                            "rulepack stamp --portable my-mod.rulepack",
                            stamp};

}  // namespace rulepack::cli
