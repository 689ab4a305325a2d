#include "tools/rulepack/command.h"

#include "compiler/base/files.h"

namespace rulepack::cli {

bool Invocation::deliver(std::string_view bytes) {
  if (arguments.output.empty() || arguments.output == "-") {
    text = bytes;
    return false;
  }
  std::vector<std::string> inputs = arguments.operands;
  inputs.insert(inputs.end(), {arguments.baseline, arguments.game});
  if (path_exists(arguments.output)) {
    for (const std::string& input : inputs) {
      const bool is_mod_in_folder =
          is_folder(input) && is_same_file(mod_file_in(input), arguments.output);
      if (is_same_file(input, arguments.output) || is_mod_in_folder)
        refuse_usage(compose("-o would overwrite the input {}; choose another name", input));
    }
  }
  outputs.emplace_back(arguments.output, bytes);
  return true;
}

void Invocation::describe(const Pack& pack, std::string_view headline) {
  if (arguments.format == "json") {
    json.update({{"game", pack.game()},
                 {"ruleset", pack.ruleset_hash().hex()},
                 {"gameplay", pack.gameplay_hash().hex()},
                 {"baseline", pack.baseline_hash().hex()},
                 {"stamp", pack.stamp()},
                 {"size", pack.bytes().size()},
                 {"mods", Json::array()}});
    for (const ModTitle& mod : pack.mods())
      json["mods"].push_back(
          {{"name", mod.name}, {"author", mod.author}, {"description", mod.description}});
    return;
  }
  text = compose("{}\n  game      {}\n", printable(headline), pack.game());
  for (const ModTitle& mod : pack.mods()) {
    text += compose("  mod       {}{}{}\n", printable(mod.name), mod.author.empty() ? "" : ", by ",
                    printable(mod.author));
  }
  text += compose("  ruleset   {}\n  gameplay  {}\n  baseline  {}\n", pack.ruleset_hash().hex(),
                  pack.gameplay_hash().hex(), pack.baseline_hash().hex());
}

void refuse_usage(const std::string& message) {
  throw Failure(codes::usage, "", message);
}

}  // namespace rulepack::cli
