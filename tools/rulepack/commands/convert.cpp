
#include "compiler/games/registry.h"
#include "compiler/host/disk.h"
#include "tools/rulepack/folder_output.h"

namespace rulepack::cli {
namespace {

bool holds(const std::string& path, std::string_view bytes) {
  return disk().size(path) == bytes.size() && disk().peek(path, bytes.size()) == bytes;
}

// What a conversion must change in its folder. A file that is there already is left alone.
struct FolderChanges {
  FilesInMemory to_write;
  std::vector<std::string> copied;  // Those of them that are no rules.
  std::vector<std::string> to_remove;
};

FolderChanges changes_for(const NativeMod& mod, const std::string& folder) {
  FolderChanges changes;
  const auto add = [&](const std::string& name, std::string bytes) {
    const std::string path = join_path(folder, name);
    if (disk().kind(path) == FileKind::regular && holds(path, bytes)) return false;
    return changes.to_write.emplace(name, std::move(bytes)).second;
  };
  for (const auto& [name, text] : mod.rules) add(name, text);
  for (const ModFile& file : mod.assets) {
    if (add(file.path, file.bytes())) changes.copied.push_back(file.path);
  }
  std::ranges::copy_if(mod.old_rules, std::back_inserter(changes.to_remove),
                       [&](const std::string& name) { return !mod.rules.contains(name); });
  return changes;
}

// Without --force, only a run that was interrupted may be finished.
void refuse_losses(const Invocation& call, const NativeMod& mod, const FolderChanges& changes) {
  std::vector<std::string> touched = names_of(changes.to_write);
  std::ranges::copy(changes.to_remove, std::back_inserter(touched));
  if (touched.empty() && !call.arguments.force) touched = mod.old_rules;
  for (const std::string& name : touched) {
    const std::string path = join_path(call.arguments.output, name);
    call.protect_inputs(path);
    if (call.arguments.force || !disk().exists(path)) continue;
    throw Failure(codes::cannot_write, path,
                  "this file is there already; give --force to make the folder's rules anew, or "
                  "choose another folder");
  }
}

void convert_to_folder(Invocation& call) {
  require_output_folder(call);
  const auto result = call.perform();
  if (!result) return;
  const auto& mod = std::get<NativeMod>(result->data);
  const FolderChanges changes = changes_for(mod, call.arguments.output);
  refuse_losses(call, mod, changes);
  update_folder(call, changes.to_write, changes.to_remove);
  list_paths(call, names_of(mod.rules), "files", "Wrote");
  list_paths(call, changes.to_remove, "removed", "Removed");
  list_paths(call, changes.copied, "copied", "");
  if (!changes.copied.empty())
    call.text += formatted("Copied {}\n", counted(changes.copied.size(), "other file"));
  call.add_caveat(mod.caveat);
}

void run_convert(Invocation& call) {
  if (const Game* game = find_built_in(call.arguments.to); game && game->format->writes_mods())
    return convert_to_folder(call);
  if (call.arguments.force) refuse_usage("--force goes with a form that writes a folder");
  if (const auto result = call.perform()) call.deliver_text(*result->document, "mod");
}

}  // namespace

const Command convert_command{
    "convert",
    "Write mods or a pack as one mod: json, yaml, link or unciv; or its texts as pot",
    {"INPUT", "Mods in order, or one pack, save, stamp or hash"},
    "--to --seed -o --force --game --baseline --store --strict --allow",
    "rulepack convert my-mod.yaml --to link",
    run_convert};

}  // namespace rulepack::cli
