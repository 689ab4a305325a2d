
#include "compiler/games/registry.h"
#include "compiler/host/disk.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

// Any other file of rules there would become a part of the mod.
void refuse_neighbours(const std::string& path) {
  const std::string_view folder = folder_of(path);
  if (!disk().is_folder(folder)) return;
  for (const FolderItem& item : disk().list(folder)) {
    if (extension_of(item.name) != extension_of(path)) continue;
    throw Failure(codes::cannot_write, join_path(folder, item.name),
                  "convert never overwrites or adds to a mod's rules; remove this file, or choose "
                  "another folder");
  }
}

void convert_to_folder(Invocation& call) {
  const std::string& folder = call.arguments.output;
  if (folder.empty() || folder == "-")
    refuse_usage(formatted("--to {} writes a folder; name it with -o", call.arguments.to));
  const auto result = call.perform();
  if (!result) return;
  const FilesInMemory* files = std::get_if<FilesInMemory>(&result->data);
  call.json = Json::object();  // It is to name the files, and not to hold them.
  for (const auto& [name, bytes] : *files) refuse_neighbours(join_path(folder, name));
  call.console.hold_interrupts();
  std::vector<AtomicFile> temporaries;
  for (const auto& [name, bytes] : *files) {
    const std::string path = join_path(folder, name);
    make_folder(std::string(folder_of(path)));
    temporaries.emplace_back(path, bytes);
    call.json["files"].push_back(path);
    call.text += formatted("Wrote {}\n", printable(path));
  }
  call.outputs = std::move(temporaries);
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
                              "--to -o --game --baseline --store --strict --allow",
                              "rulepack convert my-mod.yaml --to link",
                              run_convert};

}  // namespace rulepack::cli
