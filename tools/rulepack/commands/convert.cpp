#include "compiler/driver/convert.h"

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

std::optional<std::string> converted(Invocation& call, ModForm form) {
  const std::vector<std::string>& operands = call.arguments.operands;
  if (operands.size() > 1 || !is_pack_file(operands.front())) {
    const auto stack =
        compile(call.baseline_choice(), open_mods(operands, call.report), call.report);
    return stack && !call.report.failed() ? std::optional(convert_stack(*stack, form))
                                          : std::nullopt;
  }
  const Unpacked pack(read_pack(operands.front()), operands.front());
  if (call.arguments.baseline.empty())
    return convert_pack(pack, baseline_of(pack, operands.front()), form);
  const auto baseline = load_baseline(call.baseline_choice(), {}, call.report);
  if (baseline && baseline->schema().game != pack.pack().game())
    refuse_usage("--baseline is of another game than the pack");
  return baseline ? std::optional(convert_pack(pack, *baseline, form)) : std::nullopt;
}

void convert(Invocation& call) {
  const auto mod = converted(call, form_of(call.arguments));
  if (!mod) return;
  if (call.deliver(*mod)) {
    call.json["file"] = call.arguments.output;
    call.text = compose("Wrote {}\n", printable(call.arguments.output));
  } else {
    call.json["mod"] = *mod;
  }
}

}  // namespace

const Command convert_command{"convert",
                              "Write mods or a pack as one mod: strict JSON, YAML or a link",
                              {"INPUT", 1, Operands::any, "Mods in order, or one pack"},
                              "--to -o --game --baseline --strict --allow",
                              "rulepack convert my-mod.yaml --to link",
                              convert};

}  // namespace rulepack::cli
