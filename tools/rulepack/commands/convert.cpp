
#include "compiler/games/registry.h"
#include "compiler/host/disk.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

// Any other file of rules there would become a part of the mod. The files that an interrupted run
// of this very conversion left are no obstacle.
void refuse_neighbours(const std::string& folder, const FilesInMemory& files) {
  const auto is_there = [&](const auto& file) {
    return disk().exists(join_path(folder, file.first));
  };
  const bool is_unfinished = !std::ranges::all_of(files, is_there);
  for (const FolderItem& item : disk().list(folder)) {
    if (extension_of(item.name) != extension_of(files.begin()->first)) continue;
    const std::string path = join_path(folder, item.name);
    const auto own = files.find(item.name);
    if (is_unfinished && own != files.end() &&
        disk().peek(path, own->second.size() + 1) == own->second)
      continue;
    throw Failure(codes::cannot_write, path,
                  "convert never overwrites or adds to a mod's rules; remove this file, or choose "
                  "another folder");
  }
}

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
  if (!own.empty()) refuse_neighbours(folder, own);
  for (const auto& [name, bytes] : own) outputs.emplace_back(join_path(folder, name), bytes);
  for (const auto& [name, inside] : subfolders)
    stage_folder(join_path(folder, name), inside, outputs);
}

void convert_to_folder(Invocation& call) {
  const std::string& folder = call.arguments.output;
  if (folder.empty() || folder == "-")
    refuse_usage(formatted("--to {} writes a folder; name it with -o", call.arguments.to));
  const auto result = call.perform();
  if (!result) return;
  const FilesInMemory* files = std::get_if<FilesInMemory>(&result->data);
  call.json = Json::object();  // It is to name the files, and not to hold them.
  for (const auto& [name, bytes] : *files) {
    const std::string path = join_path(folder, name);
    call.json["files"].push_back(path);
    call.text += formatted("Wrote {}\n", printable(path));
  }
  call.console.hold_interrupts();
  stage_folder(disk().is_folder(folder) ? folder : normal_path(folder), *files, call.outputs);
}

void run_convert(Invocation& call) {
  if (const Game* game = find_built_in(call.arguments.to); game && game->format->writes_mods())
    return convert_to_folder(call);
  if (const auto result = call.perform()) call.deliver_text(*result->document, "mod");
}

}  // namespace

const Command convert_command{"convert",
                              "Write mods or a pack as one mod: json, yaml, link or unciv",
                              {"INPUT", "Mods in order, or one pack, save, stamp or hash"},
                              "--to --seed -o --game --baseline --store --strict --allow",
                              "rulepack convert my-mod.yaml --to link",
                              run_convert};

}  // namespace rulepack::cli
