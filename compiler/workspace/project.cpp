#include "compiler/workspace/project.h"

#include "compiler/language/documents.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/folders.h"

namespace rulepack::compiler {
namespace {

bool has_setting(const Files& files, const std::string& path) {
  const std::string start = '\n' + files.peek(path, 4096);
  return std::ranges::any_of(all_options(), [&](const Option<Options>& option) {
    return option.as_setting != AsSetting::never && contains(start, formatted("\n{}:", option.key));
  });
}

// The folder and all its parents, from the root down. For the working folder /a/b, which is "",
// they are "../..", ".." and "".
std::vector<std::string> folders_down_to(const Files& files, const std::string& folder) {
  std::vector<std::string> folders{folder};
  for (std::string at = files.absolute(folder); folder_of(at) != at && !folder_of(at).empty();
       at = folder_of(at))
    folders.insert(folders.begin(), normal_path(join_path(folders.front(), "..")));
  return folders;
}

bool has_project(const Files& files, const std::string& folder) {
  const std::string path = join_path(folder, project_file_name);
  return files.kind(path) == FileKind::regular && files.is_users_own(path);
}

// The files that were probably meant to give settings, each with why it does not.
std::map<std::string, std::string> near_misses(const Files& files,
                                               std::span<const std::string> folders,
                                               std::span<const std::string> mods) {
  std::map<std::string, std::string> found;
  const auto note = [&](const std::string& folder, std::string_view name, std::string reason) {
    const std::string path = normal_path(join_path(folder, name));
    // A mod, or a workflow for CI, may have that name too.
    if (files.kind(path) == FileKind::regular && has_setting(files, path))
      found.emplace(path, std::move(reason));
  };
  for (const std::string& folder : folders) {
    note(folder, formatted("{}.yml", stem_of(project_file_name)),
         formatted("rename it to {}", project_file_name));
    if (!has_project(files, folder))
      note(folder, project_file_name, "it belongs to another user, who might have planted it");
  }
  for (const std::string& mod : mods) {
    // An input may also be a whole game, whose rulepack.yaml is read when the game is opened.
    if (files.exists(join_path(mod, project_file_name)) &&
        identify_folder(folder_input(files, mod), Expect::mod).kind == InputKind::mod)
      note(mod, project_file_name,
           "a mod may be untrusted, so it cannot choose its own settings; put the file in a "
           "folder above the mod, or give them as options");
  }
  return found;
}

void read_setting(const Files& files, const Member& member, const std::string& folder,
                  Options& options, Report& report) {
  const std::string_view key = member.key.text();
  const auto option = std::ranges::find(all_options(), key, &Option<Options>::key);
  if (option == all_options().end() || option->as_setting == AsSetting::never) {
    std::vector<std::string> keys;
    for (const auto& each : all_options()) {
      if (each.as_setting != AsSetting::never) keys.emplace_back(each.key);
    }
    const std::string nearest = report.speller().nearest(key, keys);
    return report.add_for_key(
        codes::unknown_field, member.key.place(), key,
        formatted("{} is no setting{}", in_quotes(key),
                  nearest.empty() ? "; there are " + joined(keys, " and ") : did_you_mean(nearest)),
        {nearest});
  }
  const auto* one = std::get_if<std::string Options::*>(&option->member);
  for (const Node& node : one ? std::span(&member.value, 1) : one_or_many(member.value)) {
    if (!node.is_text() || node.text().empty()) {
      report.add(codes::wrong_type, node.place(), {key}, formatted("{} must be text", key));
      continue;
    }
    std::string& value =
        one ? options.**one
            : (options.*std::get<std::vector<std::string> Options::*>(option->member))
                  .emplace_back();
    value = value_of_setting(files, option->as_setting, std::string(node.text()), folder);
  }
}

}  // namespace

std::string value_of_setting(const Files& files, AsSetting kind, const std::string& text,
                             const std::string& folder) {
  std::string path = is_absolute_path(text) ? text : join_path(folder, text);
  const bool is_name = kind == AsSetting::word ||
                       (kind == AsSetting::game_or_path && !is_schema_name(text)) ||
                       (kind == AsSetting::baseline_or_path &&
                        (text == "built-in" || is_hash(text)) && !files.exists(path));
  // A file of settings that was written on Windows must work on the team's other systems too.
  if (contains(text, "\\") && !files.exists(path)) std::ranges::replace(path, '\\', '/');
  return is_name ? text : path;
}

Project read_project(const Files& files, const std::string& folder, Report& report) {
  if (!has_project(files, folder)) return {};
  Project project{join_path(folder, project_file_name)};
  const auto source = read_source(project.file, files.read(project.file, yaml_limit), report);
  if (!source || !source->is_complete()) return project;
  if (has_title(source->root)) return {};  // It is a mod that happens to be called so.
  if (!source->root.is_object() && source->root.form() != Form::empty)
    report.add(codes::wrong_type, source->root.place(), {},
               "this file must hold settings, such as game: my-game.fbs");
  for (const Member& member : source->root.members())
    read_setting(files, member, folder, project.defaults, report);
  return project;
}

Project find_project(const Files& files, const std::string& folder,
                     std::span<const std::string> mods, bool needs_game, Report& report) {
  std::optional<std::string> home;
  const std::vector<std::string> folders = folders_down_to(files, folder);
  for (const std::string& each : folders) {
    const auto is_this = [&](const std::string& mod) {
      return files.is_same(mod, each.empty() ? "." : each);
    };
    if (std::ranges::any_of(mods, is_this)) break;
    if (has_project(files, each)) home = each;
  }
  Project project = home ? read_project(files, *home, report) : Project();
  for (const auto& [path, reason] : near_misses(files, folders, mods)) {
    if (needs_game && !home) {
      report.add(codes::unread_file, path, "this file is not read: " + reason);
    } else {
      project.remarks.push_back(formatted("Not using {}: {}", printable(path), reason));
    }
  }
  return project;
}

void take_defaults(Options& options, const Options& defaults) {
  for (const auto& option : all_options()) {
    const auto take = [&](auto member) {
      if (options.*member == Options().*member) options.*member = defaults.*member;
    };
    if (option.as_setting != AsSetting::never) std::visit(take, option.member);
  }
  if (options.allow != defaults.allow)
    options.allow.insert(options.allow.end(), defaults.allow.begin(), defaults.allow.end());
}

}  // namespace rulepack::compiler
