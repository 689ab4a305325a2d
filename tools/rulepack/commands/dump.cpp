#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

void dump_in_form(Invocation& call, const std::string& name) {
  const Arguments& arguments = call.arguments;
  if (!is_one_of(name, {"yaml", "xlsx", "flatbuffer"}))
    refuse_usage("--to must be json, yaml, xlsx or flatbuffer");
  if (arguments.canonical || arguments.gameplay)
    refuse_usage("--canonical and --gameplay go with JSON");
  if (arguments.format != "text" && arguments.output.empty())
    refuse_usage("this form needs standard output for itself, so give -o or leave --format out");
  const DumpForm form = name == "yaml"   ? DumpForm::yaml
                        : name == "xlsx" ? DumpForm::workbook
                                         : DumpForm::flatbuffer;
  if (const auto bytes = call.workspace->dump_as(call.request(), form, call.report))
    call.deliver_text(*bytes, nullptr);
}

void run_dump(Invocation& call) {
  const std::string& to = call.arguments.to;
  if (to.empty() && extension_of(call.arguments.output) == ".xlsx")
    return dump_in_form(call, "xlsx");
  if (!to.empty() && to != "json") return dump_in_form(call, to);
  const JsonStyle style{.gameplay_only = call.arguments.gameplay,
                        .indented = !call.arguments.canonical};
  if (const auto document = call.workspace->dump(call.request(), style, call.report))
    call.deliver_text(*document, nullptr);
}

}  // namespace

const Command dump_command{"dump",
                           "Write a whole ruleset: json, yaml, xlsx or flatbuffer",
                           any_input,
                           "--to --canonical --gameplay -o --store --game --baseline --allow",
                           "rulepack dump --canonical my-mod.rulepack | xxhsum -H2",
                           run_dump};

}  // namespace rulepack::cli
