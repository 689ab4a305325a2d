#include "tools/rulepack/folder_output.h"

#include "compiler/host/disk.h"

namespace rulepack::cli {
namespace {

// A new folder appears with all its files at once.
void stage_folder(const std::string& folder, const FilesInMemory& files, FolderGuard* guard,
                  std::vector<AtomicFile>& outputs) {
  if (!disk().is_folder(folder)) {
    make_folder(join_path(folder_of(folder), "."));
    outputs.emplace_back(folder, files);
    return;
  }
  FilesInMemory own;
  std::map<std::string, FilesInMemory> subfolders;
  for (const auto& [name, bytes] : files) {
    const std::size_t slash = name.find('/');
    (slash == npos ? own : subfolders[name.substr(0, slash)])
        .emplace(name.substr(slash + 1), bytes);
  }
  if (!own.empty()) guard(folder, own);
  for (const auto& [name, bytes] : own) outputs.emplace_back(join_path(folder, name), bytes);
  for (const auto& [name, inside] : subfolders)
    stage_folder(join_path(folder, name), inside, guard, outputs);
}

}  // namespace

void require_output_folder(const Invocation& call) {
  const std::string& folder = call.arguments.output;
  if (folder.empty() || folder == "-")
    refuse_usage(formatted("--to {} writes a folder; name it with -o", call.arguments.to));
}

void deliver_folder(Invocation& call, const FilesInMemory& files, FolderGuard* guard) {
  const std::string& folder = call.arguments.output;
  call.json = {{"files", Json::array()}};
  for (const auto& [name, bytes] : files) {
    const std::string path = join_path(folder, name);
    call.json["files"].push_back(path);
    call.text += formatted("Wrote {}\n", printable(path));
  }
  call.console.hold_interrupts();
  stage_folder(disk().is_folder(folder) ? folder : normal_path(folder), files, guard, call.outputs);
}

}  // namespace rulepack::cli
