#include "tools/rulepack/depfile.h"

#include "compiler/host/disk.h"

namespace rulepack::cli {
namespace {

std::string escaped_for_make(const std::string& path) {
  std::string escaped;
  const std::string generic = utf8_path(native_path(path).generic_u8string());
  for (const char c : generic) {
    if (c == '\n' || c == '\r' || c == '\t' || c == '\\' || c == ';' || c == '|')
      refuse_usage(formatted("a depfile cannot name {}; rename it", in_quotes(path)));
    // The colon of a drive letter needs no escape.
    if (c == ' ' || c == '#' || (c == ':' && escaped.size() != 1)) escaped += '\\';
    escaped.append(c == '$' ? 2 : 1, c);
  }
  return escaped;
}

}  // namespace

void stage_depfile(Invocation& call, const std::string& output) {
  const std::string& depfile = call.arguments.depfile;
  if (depfile.empty()) return;
  if (disk().absolute(depfile) == disk().absolute(output))
    refuse_usage("--depfile and -o name the same file");
  call.protect_inputs(depfile);
  std::vector<std::string> inputs = call.files_read();
  // A folder changes when a file is added to it. The output's own would change with every build.
  for (const std::string& folder : call.workspace->files().folders()) {
    const auto holds = [&](std::string_view file) {
      return disk().absolute(folder) == folder_of(disk().absolute(file));
    };
    if (!holds(output) && !holds(depfile)) inputs.push_back(folder);
  }
  // Make has no escape for =, and reads `out: a=b.yaml` and `a=b.yaml:` as assignments. So such a
  // name must follow another, if need be the depfile's own, and gets no rule of its own.
  const auto is_plain = [](const std::string& path) { return !contains(path, "="); };
  if (std::stable_partition(inputs.begin(), inputs.end(), is_plain) == inputs.begin() &&
      !inputs.empty())
    inputs.insert(inputs.begin(), depfile);
  std::string rule = escaped_for_make(output) + ':';
  std::string phony;  // So that Make does not stop at a file that has since been deleted.
  for (const std::string& input : inputs) {
    rule += " \\\n  " + escaped_for_make(input);
    if (is_plain(input) && input != depfile) phony += escaped_for_make(input) + ":\n";
  }
  call.outputs.emplace_back(depfile, formatted("{}\n\n{}", rule, phony));
}

}  // namespace rulepack::cli
