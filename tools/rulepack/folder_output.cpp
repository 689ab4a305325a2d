#include "tools/rulepack/folder_output.h"

#include "compiler/host/disk.h"
#include "tools/rulepack/each.h"

namespace rulepack::cli {
namespace {

// A new folder appears with all its files at once.
void stage_folder(const std::string& folder, const FilesInMemory& files,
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

  for (const auto& [name, bytes] : own) outputs.emplace_back(join_path(folder, name), bytes);
  for (const auto& [name, inside] : subfolders)
    stage_folder(join_path(folder, name), inside, outputs);
}

}  // namespace

void require_output_folder(const Invocation& call) {
  const std::string& folder = call.arguments.output;
  if (folder.empty() || folder == "-")
    refuse_usage(formatted("--to {} writes a folder; name it with -o", call.arguments.to));
}

void update_folder(Invocation& call, const FilesInMemory& files,
                   const std::vector<std::string>& to_remove) {
  const std::string& folder = call.arguments.output;

  call.console.hold_interrupts();
  std::vector<AtomicFile> staged;
  stage_folder(disk().is_folder(folder) ? folder : normal_path(folder), files, staged);
  heed_interrupt(call);
  commit_together(staged, paths_in(folder, to_remove));
}

std::vector<std::string> paths_in(const std::string& folder, std::vector<std::string> names) {
  for (std::string& name : names) name = join_path(folder, name);
  return names;
}

std::vector<std::string> names_of(const FilesInMemory& files) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : files) names.push_back(name);
  return names;
}

}  // namespace rulepack::cli
