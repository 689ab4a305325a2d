
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

ModForm form_of(const Arguments& arguments) {
  const std::string extension = extension_of(arguments.output);
  const std::string name =
      !arguments.to.empty() || extension.empty() ? arguments.to : extension.substr(1);
  if (name == "json") return ModForm::json;
  if (name == "yaml" || name == "yml") return ModForm::yaml;
  if (name == "link") return ModForm::link;
  refuse_usage("convert needs --to json, --to yaml or --to link");
}

void run_convert(Invocation& call) {
  if (const auto mod = call.workspace.convert(call.request(), form_of(call.arguments), call.report))
    call.deliver_text(*mod, "mod");
}

}  // namespace

const Command convert_command{
    "convert",
    "Write mods or a pack as one mod: json, yaml or link",
    {"INPUT", 1, Operands::any, "Mods in order, or one pack, save, stamp or hash"},
    "--to -o --game --baseline --store --strict --allow",
    "rulepack convert my-mod.yaml --to link",
    run_convert};

}  // namespace rulepack::cli
