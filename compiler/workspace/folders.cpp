#include "compiler/workspace/folders.h"

#include "compiler/games/registry.h"
#include "compiler/language/documents.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/unread.h"
#include "compiler/workspace/baseline.h"
#include "compiler/workspace/project.h"

namespace rulepack::compiler {
namespace {

using Claim = Format::Claim;

// The game whose own kind of mod the folder is. A mod file of rulepack's beats a doubtful claim.
const Game* owner_of_mod(const Input& folder, std::span<const Game* const> games,
                         bool has_mod_file) {
  const auto found = std::ranges::find_if(games, [&](const Game* game) {
    const Claim claim = game->format->is_mod(folder);
    return claim == Claim::yes || (claim == Claim::maybe && !has_mod_file);
  });
  return found == games.end() ? nullptr : *found;
}

// The file, or the first file of rules below the folder, if it is a text that can be read.
std::optional<Source> first_source_in(const Files& files, const std::string& path) {
  const std::string file = files.is_folder(path) ? rules_below(files, path).front() : path;
  std::optional<Source> source;
  Report ignored;
  if (!is_sheet_name(file))
    ignored.attempt([&] { source = read_source(file, files.read(file, baseline_limit), ignored); });
  return source;
}

// A ruleset document beside the schema is the baseline. Otherwise the baseline is the one file or
// folder of rules that is not a mod, or else the whole folder if there are no mods in it.
std::string baseline_beside_schema(const Input& folder) {
  const Files& files = *folder.files;
  std::vector<std::string> found;
  std::vector<std::string> mods;
  for (const FolderItem& item : files.list(folder.path)) {
    std::string path = join_path(folder.path, item.name);
    if (item.is_folder() ? rules_below(files, path).empty()
                         : item.kind != FileKind::regular || !looks_like_rules(files, path))
      continue;
    const auto source = first_source_in(files, path);
    const Node root = source ? source->root : Node();
    if (!item.is_folder() && is_document(root)) return path;
    (has_title(root) || folded(item.name) == "mods" ? mods : found).push_back(std::move(path));
  }
  // The game's root table may have a field `name`, which makes its baseline look like a mod.
  if (found.empty()) found = mods;
  if (found.size() == 1) return found.front();
  if (mods.empty()) return folder.path;
  throw Failure(codes::usage, folder.name,
                formatted("the baseline could be {}; name it in a {} here, as in baseline: {}",
                          shortened(joined(found, " or "), 200), project_file_name,
                          file_name(found.front())));
}

bool is_recognised(const Input& folder) {
  return folder.kind == InputKind::mod || folder.kind == InputKind::game || folder.native_game;
}

}  // namespace

std::vector<const Game*> possible_games(const Options& options) {
  const Game* named = game_named_in(options);
  return named ? std::vector{named} : std::vector(built_in_games().begin(), built_in_games().end());
}

const Game* owner_of_baseline(const Input& input, const Options& options) {
  for (const Game* game : possible_games(options)) {
    if (game->format->is_baseline(input)) return game;
  }
  return nullptr;
}

bool lies_within(const Files& files, std::string_view folder, std::string_view path) {
  return join_path(files.absolute(path), "").starts_with(join_path(files.absolute(folder), ""));
}

std::vector<std::string> mod_files_in(const Input& folder) {
  std::vector<std::string> names;
  for (const FolderItem& item : folder.files->list(folder.path)) {
    if (item.kind != FileKind::folder && item.kind != FileKind::special && is_main_name(item.name))
      names.push_back(item.name);
  }
  return names;
}

bool is_root_schema(const Files& files, const std::string& path) {
  return is_schema_name(path) && files.kind(path) == FileKind::regular &&
         contains(files.read(path, json_limit), "root_type");
}

std::optional<Options> game_in(const Input& folder) {
  const Files& files = *folder.files;
  Report report;
  Options found = read_project(files, folder.path, report).defaults;
  if (report.error_count() > 0) throw Failure(report.first_error());
  std::vector<Input> natives;
  for (const FolderItem& item : files.list(folder.path)) {
    const std::string path = join_path(folder.path, item.name);
    if (found.game.empty() && is_root_schema(files, path)) found.game = path;
    if (!item.is_folder()) continue;
    Input inner = folder_input(files, path);
    inner.native_game = owner_of_baseline(inner, {});
    if (inner.native_game) natives.push_back(std::move(inner));
  }
  if (found.baseline.empty() && is_schema_name(found.game)) {
    found.baseline = baseline_beside_schema(folder);
  } else if (found.baseline.empty() && natives.size() == 1) {
    found.game = natives.front().native_game->id;
    found.baseline = natives.front().path;
    const std::string beside =
        join_path(folder.path, file_name(natives.front().native_game->phrasebook_path));
    if (found.phrasebook.empty() && files.kind(beside) == FileKind::regular)
      found.phrasebook = beside;
  }
  return found.baseline.empty() ? std::nullopt : std::optional(std::move(found));
}

Input identify_folder(Input folder, Expect expect, const Options& options) {
  const auto as = [&](InputKind kind, const Game* game = nullptr) {
    std::tie(folder.kind, folder.native_game) = std::pair(kind, game);
    return std::move(folder);
  };
  const Game* owner = expect == Expect::mod ? nullptr : owner_of_baseline(folder, options);
  if (expect == Expect::baseline)
    return as(
        !owner && options.game.empty() && game_in(folder) ? InputKind::game : InputKind::baseline,
        owner);

  const bool has_mod_file = !mod_files_in(folder).empty();
  const Game* native = owner_of_mod(folder, possible_games(options), has_mod_file);
  const bool is_mod = native || has_mod_file;
  // A folder in a game's own format may be either. As a mod, it would need a baseline to be given.
  // But images beside a mod file, which such a game may claim, do not make a baseline.
  const bool only_seems_native = owner && !native && owner->format->is_mod(folder) != Claim::no;
  if (owner && !only_seems_native && (!is_mod || options.baseline.empty()))
    return as(InputKind::baseline, owner);
  if (is_mod) return as(InputKind::mod, native);
  if (expect == Expect::mod) {
    // A mod of another game is a mod all the same, and is refused as one.
    native = owner_of_mod(folder, built_in_games(), false);
    return as(native ? InputKind::mod : InputKind::unknown, native);
  }
  if (const auto game = game_in(folder);
      game && (options.baseline.empty() || is_schema_name(game->game)))
    return as(InputKind::game);
  folder.is_ambiguous = !options.baseline.empty();
  const bool has_rules =
      is_schema_name(options.game) && !rules_below(*folder.files, folder.path).empty();
  return as(has_rules ? InputKind::baseline : InputKind::unknown);
}

Input identify_archive(const std::string& name, const std::shared_ptr<const Files>& archive,
                       Expect expect, const Options& options) {
  Input found = identify_folder(folder_input(*archive, name), expect, options);
  const std::vector<FolderItem> items = archive->list(name);
  if (std::ranges::count_if(items, &FolderItem::is_folder) == 1 &&
      (!is_recognised(found) || found.kind == InputKind::game)) {
    const std::string inner =
        join_path(name, std::ranges::find_if(items, &FolderItem::is_folder)->name);
    Input wrapped = identify_folder(folder_input(*archive, inner), expect, options);
    if (is_recognised(wrapped) && (found.kind != InputKind::game || items.size() == 1))
      found = std::move(wrapped);
  }
  std::tie(found.archive, found.archive_path) = std::pair(archive, name);
  return found;
}

}  // namespace rulepack::compiler
