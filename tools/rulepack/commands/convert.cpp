
#include "compiler/games/registry.h"
#include "compiler/host/disk.h"
#include "tools/rulepack/command.h"

namespace rulepack::cli {
namespace {

ModForm form_of(const Arguments& arguments) {
  const std::string extension = extension_of(arguments.output);
  const std::string name =
      !arguments.to.empty() || extension.empty() ? arguments.to : extension.substr(1);
  if (const auto form = mod_form_named(name)) return *form;
  refuse_usage("convert needs --to json, --to yaml, --to link or --to unciv");
}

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
    refuse_usage(compose("--to {} writes a folder; name it with -o", call.arguments.to));
  const auto files = call.workspace->convert_to(call.request(), call.arguments.to, call.report);
  if (!files) return;
  for (const auto& [name, bytes] : *files) refuse_neighbours(join_path(folder, name));
  call.console.hold_interrupts();
  std::vector<AtomicFile> drafts;
  for (const auto& [name, bytes] : *files) {
    const std::string path = join_path(folder, name);
    make_folder(std::string(folder_of(path)));
    drafts.emplace_back(path, bytes);
    call.json["files"].push_back(path);
    call.text += compose("Wrote {}\n", printable(path));
  }
  call.outputs = std::move(drafts);
}

void run_convert(Invocation& call) {
  if (const Game* game = find_built_in(call.arguments.to); game && game->format->writes_mods())
    return convert_to_folder(call);
  if (const auto mod =
          call.workspace->convert(call.request(), form_of(call.arguments), call.report))
    call.deliver_text(*mod, "mod");
}

}  // namespace

const Command convert_command{
    "convert",
    "Write mods or a pack as one mod: json, yaml, link or unciv",
    {"INPUT", 1, Operands::any, "Mods in order, or one pack, save, stamp or hash"},
    "--to -o --game --baseline --store --strict --allow",
    "rulepack convert my-mod.yaml --to link",
    run_convert};

}  // namespace rulepack::cli
