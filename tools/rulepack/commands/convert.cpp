
#include "compiler/games/registry.h"
#include "compiler/host/disk.h"
#include "tools/rulepack/folder_output.h"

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

void convert_to_folder(Invocation& call) {
  require_output_folder(call);
  if (const auto result = call.perform())
    deliver_folder(call, std::get<FilesInMemory>(result->data), refuse_neighbours);
}

void run_convert(Invocation& call) {
  if (const Game* game = find_built_in(call.arguments.to); game && game->format->writes_mods())
    return convert_to_folder(call);
  if (const auto result = call.perform()) call.deliver_text(*result->document, "mod");
}

}  // namespace

const Command convert_command{
    "convert",
    "Write mods or a pack as one mod: json, yaml, link or unciv; or its texts as pot",
    {"INPUT", "Mods in order, or one pack, save, stamp or hash"},
    "--to --seed -o --game --baseline --store --strict --allow",
    "rulepack convert my-mod.yaml --to link",
    run_convert};

}  // namespace rulepack::cli
