#include "compiler/workspace/mod_input.h"

#include "compiler/bind/bind.h"
#include "compiler/games/registry.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/sheets.h"
#include "compiler/syntax/unread.h"
#include "compiler/workspace/identify.h"

namespace rulepack::compiler {
namespace {

using Claim = Format::Claim;

std::vector<std::string> mod_files_in(const Input& folder) {
  std::vector<std::string> names;
  for (const FolderItem& item : folder.files->list(folder.path)) {
    if (!item.is_folder() && item.kind != FileKind::special &&
        is_one_of(folded(item.name), {"mod.json", "mod.yaml", "mod.yml"}))
      names.push_back(item.name);
  }
  return names;
}

std::pair<const Game*, Claim> native_claim(const Input& folder, const Game* game) {
  for (const Game* each : game ? std::span(&game, 1) : built_in_games()) {
    if (const Claim claim = each->format->is_mod(folder); claim != Claim::no) return {each, claim};
  }
  return {nullptr, Claim::no};
}

// A link names its game only in the mod that it holds, so any game's way of linking will do.
std::optional<Source> read_link(const std::string& name, std::string_view link, Report& report) {
  const Game& game = **std::ranges::find_if(built_in_games(), &Game::links);
  const SharedFile file = decode_text(name, game.links->mod_in(link, name), report, false);
  return file ? read_forgiving_json(file, report) : std::nullopt;
}

std::optional<Source> read_mod_text(const std::string& name, std::string bytes, Report& report) {
  json_limit.enforce(name, bytes.size());
  if (bytes.size() > most_mod_values) enforce_value_count(name, estimate_values(bytes));
  const SharedFile file = decode_text(name, std::move(bytes), report);
  if (!file) return std::nullopt;
  const std::string_view text = trimmed(file->text());
  return is_link(text) ? read_link(name, text, report) : read_source(file, report);
}

Input subfolder(const Input& folder, std::string_view name) {
  const std::string path = join_path(folder.path, name);
  return {InputKind::folder, path, {}, path, folder.files};
}

// Why a folder that was given as a mod is none.
std::string lack_of_mod(const Input& folder) {
  std::vector<std::string> mods;
  for (const FolderItem& item : folder.files->list(folder.path)) {
    const std::string advice = renaming_advice(item.name);
    if (folded(item.name).starts_with("mod.") && !advice.empty())
      return compose("{} is not read as the mod, since {}", item.name, advice);
    if (item.is_folder() && holds_mod(subfolder(folder, item.name))) mods.push_back(item.name);
  }
  if (mods.size() == 1)
    return compose("the mod is one folder further in; give {}",
                   join_path(folder.path, mods.front()));
  return compose("there is no mod.json or mod.yaml in it{}",
                 extension_of(folder.name) == ".zip" ? "" : "; for a folder of mods, use --each");
}

// $allow silences warnings in the mod's files, and those that were not read are not among them.
bool is_allowed(const Source& source, const Code& code) {
  const Member* allow = source.root.member("$allow");
  return allow && std::ranges::count(one_or_many(allow->value), code.name, &Node::text) > 0;
}

void warn_of_unread(const ModInput& mod, Report& report) {
  std::set<std::string_view> read;
  for (const Source& source : mod.parts.sources) read.insert(source.file->name());
  for (const std::string& path : rules_below(*mod.input.files, mod.input.path)) {
    if (read.contains(path)) continue;
    const std::string advice = renaming_advice(path);
    report.add(
        codes::unread_file, path,
        "this file is not read: " +
            (!advice.empty() ? advice
                             : compose("to make it a part of the mod, name it under $include in {}",
                                       file_name(mod.parts.sources.front().file->name()))));
  }
}

void open_folder(ModInput& mod, const Game* game, Report& report) {
  const Input& folder = mod.input;
  const std::vector<std::string> names = mod_files_in(folder);
  const auto [native_game, claim] = native_claim(folder, game);
  if (claim == Claim::yes || (claim == Claim::maybe && names.empty())) {
    mod.native_game = native_game;
    return;
  }
  if (names.empty())
    throw Failure(mod.archive ? codes::bad_archive : codes::cannot_read, folder.name,
                  lack_of_mod(folder));
  if (names.size() > 1) {
    throw Failure(codes::same_name, folder.name,
                  compose("this folder has both {} and {}; keep one", names[0], names[1]));
  }
  const std::string path = join_path(folder.path, names.front());
  auto source = read_mod_text(path, folder.files->read(path, limit_for(path)), report);
  if (!source) return;
  const Files* files = source->file->is_editable() ? folder.files : nullptr;
  mod.parts = read_parts(std::move(*source), files, report);
  if (mod.parts.is_complete && !is_allowed(mod.parts.sources.front(), codes::unread_file))
    warn_of_unread(mod, report);
}

void read_input(ModInput& mod, std::string bytes, ModOptions options, Report& report) {
  Input& input = mod.input;
  if (input.kind == InputKind::pack) {
    throw Failure(codes::wrong_format, input.name,
                  "this is a pack, not a mod; `rulepack convert` makes a mod of it, or give it as "
                  "the baseline");
  }
  mod.default_id = input.kind == InputKind::folder
                       ? std::string(file_name(input.files->absolute(input.path)))
                       : std::string(stem_of(input.path));
  if (input.kind == InputKind::archive) {
    mod.archive = open_archive(input.name, std::move(bytes));
    input = folder_in(*mod.archive, input.name);
    return open_folder(mod, options.game, report);
  }
  if (input.kind == InputKind::folder) return open_folder(mod, options.game, report);
  if (is_sheet_name(input.name)) {
    mod.parts = read_sheet_parts(input.name, std::move(bytes), report);
    return;
  }
  auto source = read_mod_text(input.name, std::move(bytes), report);
  if (!source) return;
  const bool may_include =
      options.loose_files_include && source->file->is_editable() && !input.path.empty() &&
      input.files->kind(input.path) == FileKind::regular && !input.path.starts_with("/dev/");
  mod.parts = read_parts(std::move(*source), may_include ? input.files : nullptr, report);
}

}  // namespace

ModInput open_mod(Input input, ModOptions options, Report& report) {
  std::string bytes = std::exchange(input.bytes, {});
  const std::string name = input.name;
  ModInput mod{std::move(input)};
  report.attempt([&] { read_input(mod, std::move(bytes), options, report); }, name);
  return mod;
}

ModInput open_mod(const Files& files, const std::string& argument, ModOptions options,
                  Report& report) {
  ModInput mod{{InputKind::other, display_name(argument)}};
  report.attempt([&] { mod = open_mod(open_input(files, argument, Expect::mod), options, report); },
                 argument);
  return mod;
}

Input folder_in(const Files& archive, const std::string& name) {
  const Input top{InputKind::folder, name, {}, name, &archive};
  const std::vector<FolderItem> items = archive.list(name);
  const auto folder = std::ranges::find_if(items, &FolderItem::is_folder);
  const bool is_wrapped =
      std::ranges::count_if(items, &FolderItem::is_folder) == 1 && !holds_mod(top);
  return is_wrapped && holds_mod(subfolder(top, folder->name)) ? subfolder(top, folder->name) : top;
}

bool holds_mod(const Input& input) {
  if (input.kind != InputKind::archive)
    return !mod_files_in(input).empty() || native_claim(input, nullptr).first;
  const auto archive = open_archive(input.name, input.bytes);
  return holds_mod(folder_in(*archive, input.name));
}

const Game& game_of(std::span<const ModInput> mods) {
  for (const ModInput& mod : mods) {
    if (mod.native_game) return *mod.native_game;
    if (mod.parts.sources.empty()) continue;
    if (const Game* named = find_built_in(game_named_by(mod.parts.sources.front()))) return *named;
  }
  return *built_in_games().front();
}

}  // namespace rulepack::compiler
