#include "compiler/workspace/installations.h"

#include "compiler/syntax/archive.h"
#include "compiler/workspace/folders.h"

namespace rulepack::compiler {
namespace {

// Opens paths that may lead through an archive of one game.
class InstallationFinder {
 public:
  InstallationFinder(const Files& files, const Game& game, Expect expect)
      : files_(files), game_(game), expect_(expect) {}

  std::optional<Input> find(const std::string& argument) const {
    std::optional<Input> top = open_folder(argument);
    if (!top) return std::nullopt;
    if (auto found = find_below(*top)) return found;
    // A download of the game's source has one folder around it.
    const std::vector<FolderItem> items =
        top->archive ? top->files->list(top->path) : std::vector<FolderItem>();
    if (items.size() == 1) {
      if (auto found = find_below(inside(*top, items.front().name))) return found;
    }
    if (!top->archive || (top->path == top->archive_path && !is_program(top->path)))
      return std::nullopt;
    if (top->path != top->archive_path && game_.format->is_baseline(*top)) return top;
    const std::vector<std::string> names(game_.installation->rulesets.begin(),
                                         game_.installation->rulesets.end());
    throw Failure(codes::cannot_read, argument,
                  formatted("there is no ruleset here, such as {}", joined(names, " or ")));
  }

 private:
  bool is_program(std::string_view path) const {
    return std::ranges::count(game_.installation->archive_extensions, extension_of(path)) > 0;
  }

  // Any other zip is most likely a mod or a save.
  bool is_archive(const std::string& path) const {
    return (is_program(path) || (extension_of(path) == ".zip" && expect_ == Expect::baseline)) &&
           files_.kind(path) == FileKind::regular;
  }

  std::optional<Input> open_folder(const std::string& path) const {
    Input folder = folder_input(files_, path);
    folder.kind = InputKind::baseline;
    folder.native_game = &game_;
    if (files_.is_folder(path))
      return expect_ == Expect::mod ? std::nullopt : std::optional(folder);
    for (std::string outer = path; folder_of(outer) != outer; outer = folder_of(outer)) {
      if (!is_archive(outer)) continue;
      folder.archive = open_archive_in_place(files_, outer, LimitScope::members_read);
      folder.files = folder.archive.get();
      folder.archive_path = outer;
      return folder;
    }
    return std::nullopt;
  }

  static Input inside(Input folder, std::string_view name) {
    if (!name.empty()) folder.name = folder.path = join_path(folder.path, name);
    return folder;
  }

  std::optional<Input> find_below(const Input& top) const {
    for (const std::string_view place : game_.installation->folders) {
      std::optional<Input> folder = inside(top, place);
      if (!top.archive) folder = open_folder(folder->path);
      if (folder && !rulesets_in(*folder).empty()) return folder;
    }
    return std::nullopt;
  }

  const Files& files_;
  const Game& game_;
  Expect expect_;
};

}  // namespace

std::optional<Input> open_installation(const Files& files, const std::string& argument,
                                       Expect expect, const Options& options) {
  for (const Game* game : possible_games(options)) {
    if (!game->installation) continue;
    if (auto found = InstallationFinder(files, *game, expect).find(argument)) {
      found->name = argument;
      return found;
    }
  }
  return std::nullopt;
}

std::vector<Input> rulesets_in(const Input& folder) {
  std::vector<Input> found;
  if (!folder.is_folder || !folder.native_game || !folder.native_game->installation) return found;
  for (const std::string_view name : folder.native_game->installation->rulesets) {
    Input ruleset = folder;
    ruleset.name = ruleset.path = join_path(folder.path, name);
    if (folder.files->is_folder(ruleset.path)) found.push_back(std::move(ruleset));
  }
  return found;
}

}  // namespace rulepack::compiler
