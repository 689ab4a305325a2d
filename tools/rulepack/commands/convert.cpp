
#include "compiler/games/registry.h"
#include "compiler/host/disk.h"
#include "compiler/syntax/formats.h"
#include "tools/rulepack/folder_output.h"

namespace rulepack::cli {
namespace {

bool holds(const std::string& path, std::string_view bytes) {
  return disk().kind(path) == FileKind::regular && disk().size(path) == bytes.size() &&
         disk().peek(path, bytes.size()) == bytes;
}

// What a conversion must change in its folder. A file that has the right bytes is left alone.
struct FolderChanges {
  FilesInMemory to_write;
  std::vector<std::string> to_remove;
};

FolderChanges changes_for(const NativeMod& mod, const std::string& folder) {
  FolderChanges changes;
  std::ranges::copy_if(mod.old_rules, std::back_inserter(changes.to_remove),
                       [&](const std::string& name) { return !mod.rules.contains(name); });
  const auto add = [&](const std::string& name, std::string bytes) {
    const std::string path = join_path(folder, name);
    // Where letter case does not count, the file that is removed may be this very one.
    const auto is_this = [&](const std::string& old) { return folded(old) == folded(name); };
    if (!holds(path, bytes) || std::ranges::any_of(changes.to_remove, is_this))
      changes.to_write.emplace(name, std::move(bytes));
  };
  for (const auto& [name, text] : mod.rules) add(name, text);
  for (const ModFile& file : mod.assets) add(file.path, file.bytes());
  return changes;
}

Failure there_already(const std::string& path) {
  return {codes::cannot_write, path,
          "this file is there already; give --force to replace what convert writes here, or choose "
          "another place"};
}

// Without --force, a run may only add files, as when it finishes one that was interrupted. A folder
// that has all of them is refused too, since scripts may count on that.
void refuse_losses(const Invocation& call, const NativeMod& mod, const FolderChanges& changes) {
  std::vector<std::string> touched = names_of(changes.to_write);
  std::ranges::copy(changes.to_remove, std::back_inserter(touched));
  if (touched.empty() && !call.arguments.force) touched = mod.old_rules;
  for (const std::string& name : touched) {
    const std::string path = join_path(call.arguments.output, name);
    call.protect_inputs(path);
    if (!call.arguments.force && disk().exists(path)) throw there_already(path);
  }
}

void convert_to_folder(Invocation& call) {
  require_output_folder(call);
  const auto result = call.perform();
  if (!result) return;
  const auto& mod = std::get<NativeMod>(result->data);
  const std::string& folder = call.arguments.output;
  const FolderChanges changes = changes_for(mod, folder);
  refuse_losses(call, mod, changes);

  call.json = {{"files", paths_in(folder, names_of(mod.rules))},
               {"copied", Json::array()},
               {"removed", paths_in(folder, changes.to_remove)}};
  for (const auto& [name, bytes] : changes.to_write) {
    const std::string path = join_path(folder, name);
    const bool is_asset = !mod.rules.contains(name);
    if (is_asset) call.json["copied"].push_back(path);
    if (!is_asset || disk().exists(path))
      call.text += formatted("{} {}\n", is_asset ? "Replaced" : "Wrote", printable(path));
  }
  for (const std::string& path : paths_in(folder, changes.to_remove))
    call.text += formatted("Removed {}\n", printable(path));
  if (const std::size_t count = call.json["copied"].size(); count > 0)
    call.text += formatted("Copied {}\n", counted(count, "other file"));
  if (call.text.empty()) call.text = formatted("{} is up to date\n", printable(folder));
  call.add_caveat(mod.caveat);
  update_folder(call, changes.to_write, changes.to_remove);
}

// A mod file inside the folder that is converted is likely the source of that folder's rules.
void protect_source(const Arguments& arguments) {
  const std::string output = disk().absolute(arguments.output);
  for (const std::string& input : arguments.inputs) {
    if (is_main_name(output) && disk().exists(output) &&
        output.starts_with(join_path(disk().absolute(input), "")))
      throw there_already(arguments.output);
  }
}

void run_convert(Invocation& call) {
  if (const Game* game = find_built_in(call.arguments.to); game && game->format->writes_mods())
    return convert_to_folder(call);
  const auto result = call.perform();
  if (!result) return;
  call.protect_inputs(call.arguments.output);
  if (!call.arguments.force) protect_source(call.arguments);
  call.deliver_text(*result->document, "mod");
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
