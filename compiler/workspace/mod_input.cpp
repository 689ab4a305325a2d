#include "compiler/workspace/mod_input.h"

#include "compiler/bind/bind.h"
#include "compiler/games/registry.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/identify.h"

namespace rulepack::compiler {
namespace {

using Claim = Format::Claim;

std::vector<std::string> mod_files_in(const Input& folder) {
  std::vector<std::string> names;
  for (const FolderItem& item : folder.files->list(folder.path)) {
    if (item.kind != FileKind::folder &&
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
  const SharedFile file = decode_text(name, std::move(bytes), report);
  if (!file) return std::nullopt;
  const std::string_view text = trimmed(file->text());
  return is_link(text) ? read_link(name, text, report) : read_source(file, report);
}

void open_folder(ModInput& mod, const Game* game, Report& report) {
  const Input& folder = mod.input;
  const std::vector<std::string> names = mod_files_in(folder);
  const auto [native_game, claim] = native_claim(folder, game);
  if (claim == Claim::yes || (claim == Claim::maybe && names.empty())) {
    mod.native_game = native_game;
    return;
  }
  if (names.empty()) {
    throw Failure(codes::cannot_read, folder.name,
                  "this folder has no mod.json or mod.yaml; for a folder of mods, use --each");
  }
  if (names.size() > 1) {
    throw Failure(codes::same_name, folder.name,
                  compose("this folder has both {} and {}; keep one", names[0], names[1]));
  }
  const std::string path = join_path(folder.path, names.front());
  mod.source = read_mod_text(path, folder.files->read(path, limit_for(path)), report);
}

}  // namespace

ModInput open_mod(Input input, const Game* game, Report& report) {
  std::string bytes = std::exchange(input.bytes, {});
  ModInput mod{std::move(input)};
  const std::string& name = mod.input.name;
  report.attempt(
      [&] {
        if (mod.input.kind == InputKind::folder) return open_folder(mod, game, report);
        if (mod.input.kind == InputKind::pack) {
          throw Failure(codes::wrong_format, name,
                        "this is a pack, not a mod; give it as the baseline, or make a mod of it "
                        "with `rulepack convert`");
        }
        mod.source = read_mod_text(name, std::move(bytes), report);
      },
      name);
  return mod;
}

ModInput open_mod(const Files& files, const std::string& argument, const Game* game,
                  Report& report) {
  ModInput mod{{InputKind::other, display_name(argument)}};
  report.attempt([&] { mod = open_mod(open_input(files, argument, Expect::mod), game, report); },
                 argument);
  return mod;
}

bool is_mod_folder(const Input& folder) {
  return !mod_files_in(folder).empty() || native_claim(folder, nullptr).first;
}

const Game& game_of(std::span<const ModInput> mods) {
  for (const ModInput& mod : mods) {
    if (mod.native_game) return *mod.native_game;
    if (const Game* named = mod.source ? find_built_in(game_named_by(*mod.source)) : nullptr)
      return *named;
  }
  return *built_in_games().front();
}

}  // namespace rulepack::compiler
