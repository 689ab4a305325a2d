#include "compiler/games/unciv/layout.h"

#include "compiler/export/json.h"
#include "compiler/games/unciv/folder.h"
#include "compiler/model/version.h"

namespace rulepack::compiler::unciv {
namespace {

// Only the .jar tells its version in a text file.
std::string version_of(const Input& ruleset) {
  constexpr std::string_view label = "Specification-Version:";
  const std::string path = join_path(ruleset.archive_path, "META-INF/MANIFEST.MF");
  if (!ruleset.archive || !ruleset.files->exists(path)) return "";
  const std::string manifest = ruleset.files->peek(path, 4096);
  for (const std::string_view line : split(manifest, "\n")) {
    const std::string_view version = trimmed(line.substr(std::min(label.size(), line.size())));
    if (line.starts_with(label) && is_version(version)) return std::string(version);
  }
  return "";
}

bool is_folder_of_images(std::string_view lower_case) {
  return lower_case == "images" || lower_case.starts_with("images.");
}

// The pictures of game.atlas are game.png, game2.png and so on.
bool is_page_of_atlas(const Input& folder, std::string_view name) {
  const std::string_view stem = stem_of(name);
  const auto has_atlas = [&](std::string_view atlas) {
    return folder.files->exists(join_path(folder.path, formatted("{}.atlas", atlas)));
  };
  return extension_of(name) == ".png" &&
         (has_atlas(stem) || has_atlas(stem.substr(0, stem.find_last_not_of("0123456789") + 1)));
}

// The downloader's own lists, which are not quite those of what the game loads.
bool is_expected_by_downloader(std::string_view name, bool is_folder) {
  const std::string lower = folded(name);
  if (is_folder)
    return is_folder_of_images(lower) ||
           is_one_of(lower, {"jsons", "maps", "music", "scenarios", "sounds", "voices", ".github"});
  return is_one_of(extension_of(lower), {".atlas", ".png", ".md"}) ||
         is_one_of(lower, {"preview.jpg", "atlases.json", ".nomedia", "license"});
}

}  // namespace

const Installation& installation() {
  static constexpr std::array<std::string_view, 5> folders{
      "", "jsons", "assets/jsons", "android/assets/jsons", "Unciv.jar/jsons"};
  static constexpr std::array<std::string_view, 2> rulesets{"Civ V - Gods & Kings",
                                                            "Civ V - Vanilla"};
  static constexpr std::array<std::string_view, 2> extensions{".jar", ".apk"};
  static constexpr Installation instance{folders, rulesets, extensions, version_of};
  return instance;
}

std::optional<Path> part_in(std::string_view file, const Type& root) {
  if (!file.ends_with(".json")) return std::nullopt;
  if (file_name(folder_of(file)) == "TileSets") return Path{"tileSets", std::string(stem_of(file))};
  const auto field = std::ranges::find(root.fields, stem_of(file), file_stem);
  if (field == root.fields.end()) return std::nullopt;
  return Path{field->name == "policies" ? "policyBranches" : field->name};
}

std::vector<std::string> rule_files_in(const Input& folder, const Type& root) {
  std::vector<std::string> paths;
  for (const std::string_view inner : {"jsons", "jsons/TileSets"}) {
    if (!folder.files->is_folder(join_path(folder.path, inner))) continue;
    for (const FolderItem& item : folder.files->list(join_path(folder.path, inner))) {
      std::string path = join_path(inner, item.name);
      if (!item.is_folder() && part_in(path, root)) paths.push_back(std::move(path));
    }
  }
  return paths;
}

bool is_asset(const Input& folder, std::string_view path) {
  const std::vector<std::string_view> steps = split(path, "/");
  const std::string top = folded(steps.front());
  if (top == "jsons") return steps.size() == 1 || is_one_of(steps[1], {"translations", "Skins"});
  return is_folder_of_images(top) ||
         is_one_of(top, {"extraimages", "fonts", "maps", "music", "scenarios", "sounds", "voices",
                         "atlases.json", "preview.jpg", "preview.png"}) ||
         extension_of(top) == ".atlas" || is_page_of_atlas(folder, steps.front());
}

std::optional<std::string> joined_asset(std::string_view path, const std::string& earlier,
                                        const std::string& later) {
  if (path.ends_with(".properties")) return earlier + '\n' + later;  // The later line wins.
  Json all = Json::array();
  for (const std::string& text : {earlier, later}) {
    const Json names = path == "Atlases.json" ? Json::parse(text, nullptr, false) : Json();
    if (!names.is_array()) return std::nullopt;
    for (const Json& name : names) {
      if (name.is_string() && std::ranges::count(all, name) == 0) all.push_back(name);
    }
  }
  return json_text(all);
}

std::string why_download_would_fail(const Input& folder, std::span<const std::string> added) {
  std::map<std::string, bool> top;  // Each name, and whether it is a folder's.
  for (const std::string& path : added) top[path.substr(0, path.find('/'))] = contains(path, "/");
  if (folder.files->is_folder(folder.path)) {
    for (const FolderItem& item : folder.files->list(folder.path))
      top[item.name] = item.is_folder();
    // A listing leaves out hidden names, so these are the usual ones in a repository.
    for (const char* name : {".github", ".nomedia", ".gitignore", ".gitattributes", ".editorconfig",
                             ".vscode", ".idea", ".DS_Store"}) {
      const FileKind kind = folder.files->kind(join_path(folder.path, name));
      if (kind != FileKind::missing) top[name] = kind == FileKind::folder;
    }
  }
  std::vector<std::string> strange;
  for (const auto& [name, is_folder] : top) {
    if (!is_expected_by_downloader(name, is_folder)) strange.push_back(in_quotes(name));
  }
  if (strange.size() * 2 < top.size()) return "";
  return formatted(
      "the game's downloader would refuse this folder: it must recognise more than half of the "
      "files "
      "and folders at the top, and does not recognise {}; move some into one folder, or add a "
      "README.md, a LICENSE or a preview.png",
      some_of(strange));
}

}  // namespace rulepack::compiler::unciv
