#include "compiler/host/disk.h"
#include "tools/rulepack/folder_output.h"

namespace rulepack::cli {
namespace {

void refuse_to_overwrite(const std::string& folder, const FilesInMemory& files) {
  for (const auto& [name, bytes] : files) {
    if (const std::string path = join_path(folder, name); disk().exists(path))
      throw Failure(
          codes::cannot_write, path,
          "a dump of files never overwrites one; remove this file, or choose another folder");
  }
}

void dump_files(Invocation& call) {
  require_output_folder(call);
  const auto result = call.perform();
  if (!result) return;
  FilesInMemory files;
  for (const ModFile& file : std::get<std::vector<ModFile>>(result->data))
    files.emplace(file.path, file.bytes());
  refuse_to_overwrite(call.arguments.output, files);
  update_folder(call, files);
  const std::vector<std::string> paths = paths_in(call.arguments.output, names_of(files));
  call.json = {{"files", paths}};
  for (const std::string& path : paths) call.text += formatted("Wrote {}\n", printable(path));
  if (files.empty()) call.text = "No mod has supplied a file\n";
}

void run_dump(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.to == "files") return dump_files(call);
  if (!is_one_of(arguments.to, {"", "json"}) && arguments.format != "text" &&
      arguments.output.empty())
    refuse_usage("this form needs standard output for itself, so give -o or leave --format out");
  if (const auto result = call.perform()) call.deliver_text(*result->document, nullptr);
}

}  // namespace

const Command dump_command{
    "dump",
    "Write a whole ruleset: json, yaml, xlsx or flatbuffer; its texts as pot; or its files",
    any_input,
    "--to --language --canonical --gameplay -o --store --game --baseline --allow",
    "rulepack dump --canonical my-mod.rulepack | xxhsum -H2",
    run_dump};

}  // namespace rulepack::cli
