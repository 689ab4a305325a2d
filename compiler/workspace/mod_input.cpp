#include "compiler/workspace/mod_input.h"

#include "compiler/games/registry.h"
#include "compiler/language/documents.h"
#include "compiler/syntax/formats.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/unread.h"
#include "compiler/workspace/folders.h"
#include "compiler/workspace/identify.h"
#include "compiler/workspace/installations.h"

namespace rulepack::compiler {
namespace {

// A link names its game only in the mod that it holds, so each game's way of linking is tried.
std::optional<Source> read_link(const std::string& name, std::string_view link, Report& report) {
  Report refusals;
  for (const Game* game : built_in_games()) {
    std::string json;
    if (!game->links || !refusals.attempt([&] { json = game->links->mod_in(link, name); }))
      continue;
    const SharedFile file = decode_text(name, std::move(json), report, false);
    return file ? read_forgiving_json(file, report) : std::nullopt;
  }
  report.absorb(std::move(refusals));
  return std::nullopt;
}

std::optional<Source> read_mod_text(const std::string& name, std::string bytes, Report& report) {
  json_limit.enforce(name, bytes.size());
  if (bytes.size() > most_mod_values) enforce_value_count(name, estimate_values(bytes));
  const SharedFile file = decode_text(name, std::move(bytes), report);
  if (!file) return std::nullopt;
  const std::string_view text = trimmed(file->text());
  return is_link(text) ? read_link(name, text, report) : read_source(file, report);
}

// Why a folder that was given as a mod is none.
std::string lack_of_mod(const Input& folder) {
  const std::vector<FolderItem> items = folder.files->list(folder.path);
  if (items.empty()) return "it is empty, and a mod needs a mod.json or mod.yaml";
  std::vector<std::string> mods;
  for (const FolderItem& item : items) {
    const std::string advice = renaming_advice(item.name);
    if (folded(item.name).starts_with("mod.") && !advice.empty())
      return formatted("{} is not read as the mod, since {}", item.name, advice);
    if (item.is_folder() &&
        identify_folder(folder_input(*folder.files, join_path(folder.path, item.name)), Expect::mod)
                .kind == InputKind::mod)
      mods.push_back(item.name);
  }
  if (mods.size() == 1)
    return formatted("the mod is one folder further in; give {}",
                     join_path(folder.path, mods.front()));
  return formatted("there is no mod.json or mod.yaml in it{}",
                   extension_of(folder.name) == ".zip" ? "" : "; for a folder of mods, use --each");
}

// Adds to the mod's unread files those that lie anywhere in its folder, and are not included.
void find_unread(ModInput& mod) {
  const Files& files = *mod.input.files;
  std::set<std::string_view> read;
  for (const Source& source : mod.parts.sources) read.insert(source.file->name());
  for (const std::string& path : rules_below(files, mod.input.path)) {
    if (read.contains(path) || describes_art(files, path)) continue;
    std::string advice = renaming_advice(path);
    if (advice.empty()) {
      advice =
          formatted("to make it a part of the mod, name it under {} in {}",
                    directives::include.name, file_name(mod.parts.sources.front().file->name()));
    }
    mod.parts.unread.emplace(path, std::move(advice));
  }
}

void open_folder(ModInput& mod, Report& report) {
  const Input& folder = mod.input;
  if (folder.native_game) return;  // Its game reads it, once the earlier mods have been applied.
  const std::vector<std::string> names = mod_files_in(folder);
  if (const auto game = names.empty() ? game_in(folder) : std::nullopt;
      game && is_schema_name(game->game))
    throw Failure(codes::wrong_format, folder.argument(),
                  "this is a whole game, not a mod; give it as the baseline");
  if (names.empty())
    throw Failure(folder.archive ? codes::bad_archive : codes::cannot_read, folder.name,
                  lack_of_mod(folder));
  if (names.size() > 1) {
    throw Failure(codes::same_name, folder.name,
                  formatted("this folder has both {} and {}; keep one", names[0], names[1]));
  }
  const std::string path = join_path(folder.path, names.front());
  auto source = read_mod_text(path, folder.files->read(path, limit_for(path)), report);
  if (!source) return;
  const Files* files = source->file->is_editable() ? folder.files : nullptr;
  mod.parts = read_parts(std::move(*source), files, report);
  mod.has_folder = files != nullptr;
  if (mod.parts.is_complete) find_unread(mod);
}

void read_input(ModInput& mod, std::string bytes, const Options& options, Report& report) {
  Input& input = mod.input;
  if (input.kind == InputKind::pack) {
    throw Failure(codes::wrong_format, input.name,
                  "this is a pack, not a mod; `rulepack convert` makes a mod of it, or give it as "
                  "the baseline");
  }
  const bool is_installed_game = !rulesets_in(input).empty();
  input.native_game = nullptr;
  if (is_installed_game) {
    throw Failure(codes::wrong_format, input.name,
                  "this is the game itself, not a mod; give it as the baseline");
  }
  mod.default_id = input.archive     ? std::string(stem_of(input.archive_path))
                   : input.is_folder ? std::string(file_name(input.files->absolute(input.path)))
                                     : std::string(stem_of(input.path));
  if (input.is_folder) {
    // By now the baseline may have told the game, which decides whose format the folder is in.
    input = identify_folder(input, Expect::mod, options);
    return open_folder(mod, report);
  }
  if (is_sheet_name(input.name)) {
    mod.parts = read_sheet_parts(input.name, std::move(bytes), report);
    return;
  }
  auto source = read_mod_text(input.name, std::move(bytes), report);
  if (!source) return;
  const bool is_main = is_main_name(input.path);
  const bool may_include =
      (is_main || first_pattern_in(source->root)) && options.loose_files_include &&
      source->file->is_editable() && !input.path.empty() &&
      input.files->kind(input.path) == FileKind::regular && !input.path.starts_with("/dev/");
  mod.parts = read_parts(std::move(*source), may_include ? input.files : nullptr, report);
  mod.has_folder = may_include && is_main;
  // A file may have been downloaded into any folder, and $files would copy all of that into a pack.
  for (const Source& part : may_include ? std::span(mod.parts.sources) : std::span<Source>()) {
    if (const Member* files = part.root.member(directives::files.name))
      report.add_for_key(
          codes::bad_include, files->key.place(), directives::files.name,
          formatted("only a mod that is given as a folder or a .zip can have {}; give its folder",
                    directives::files.name));
  }
  mod.parts.listed.clear();
}

}  // namespace

ModInput open_mod(Input input, const Options& options, Report& report) {
  std::string bytes = std::exchange(input.bytes, {});
  const std::string name = input.name;
  ModInput mod{std::move(input)};
  report.attempt([&] { read_input(mod, std::move(bytes), options, report); }, name);
  return mod;
}

ModInput open_mod(const Files& files, const std::string& argument, const Options& options,
                  Report& report) {
  ModInput mod{{InputKind::unknown, display_name(argument)}};
  report.attempt(
      [&] { mod = open_mod(open_input(files, argument, Expect::mod, options), options, report); },
      argument);
  return mod;
}

const Game& game_of(std::span<const ModInput> mods) {
  for (const ModInput& mod : mods) {
    if (mod.input.native_game) return *mod.input.native_game;
    if (mod.parts.sources.empty()) continue;
    if (const Game* named = find_built_in(game_named_by(mod.parts.sources.front().root)))
      return *named;
  }
  return *built_in_games().front();
}

}  // namespace rulepack::compiler
