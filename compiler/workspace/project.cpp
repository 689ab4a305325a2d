#include "compiler/workspace/project.h"

#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

// The folder and those above it, from the root down. Those of "" are "../..", ".." and "".
std::vector<std::string> folders_down_to(const Files& files, const std::string& folder) {
  std::vector<std::string> folders{folder};
  for (std::string at = files.absolute(folder); folder_of(at) != at && !folder_of(at).empty();
       at = folder_of(at))
    folders.insert(folders.begin(), normal_path(join_path(folders.front(), "..")));
  return folders;
}

void read_setting(const Files& files, const Member& member, const std::string& folder,
                  Project& project, Report& report) {
  const std::string key(member.key.text());
  const std::array<std::string_view, 5> keys{"game", "baseline", "include", "uniques", "allow"};
  if (std::ranges::count(keys, key) == 0) {
    const std::string nearest = report.speller().nearest(key, keys);
    return report.add(
        codes::unknown_field, member.key.place(), key,
        compose("{} is no setting{}", in_quotes(key),
                nearest.empty() ? "; there are game, baseline, include, uniques and allow"
                                : did_you_mean(nearest)),
        {nearest});
  }
  const bool is_list = key == "include" || key == "allow";
  for (const Node& node : is_list ? one_or_many(member.value) : std::span(&member.value, 1)) {
    const std::string text(node.text());
    const std::string path = is_absolute_path(text) ? text : join_path(folder, text);
    if (!node.is_text() || text.empty()) {
      report.add(codes::wrong_type, node.place(), key, compose("{} must be text", key));
    } else if (key == "game") {
      project.game = extension_of(text) == ".fbs" ? path : text;
    } else if (key == "uniques") {
      project.uniques = path;
    } else if (key == "baseline") {
      // A built-in baseline is named by a word or a hash, which is no path.
      const bool is_built_in =
          text == "built-in" || text.find_first_not_of("0123456789abcdef") == npos;
      project.baseline = is_built_in && !files.exists(path) ? text : path;
    } else {
      key == "include" ? project.include.push_back(path) : project.allow.push_back(text);
    }
  }
}

}  // namespace

Project find_project(const Files& files, const std::string& folder,
                     std::span<const std::string> mods, Report& report) {
  Project project;
  std::string home;
  for (const std::string& each : folders_down_to(files, folder)) {
    const auto is_this = [&](const std::string& mod) {
      return files.is_same(mod, each.empty() ? "." : each);
    };
    if (std::ranges::any_of(mods, is_this)) break;
    const std::string path = join_path(each, project_file_name);
    if (files.kind(path) == FileKind::regular && files.is_users_own(path))
      std::tie(project.file, home) = std::pair(path, each);
  }
  if (project.file.empty()) return {};
  const auto source = read_source(project.file, files.read(project.file, yaml_limit), report);
  if (!source || !source->is_complete()) return project;
  if (source->root.member("name")) return {};  // It is a mod that happens to be called so.
  if (!source->root.is_object() && source->root.form() != Form::empty)
    report.add(codes::wrong_type, source->root.place(), "",
               "this file must hold settings, such as game: my-game.fbs");
  for (const Member& member : source->root.members())
    read_setting(files, member, home, project, report);
  return project;
}

}  // namespace rulepack::compiler
