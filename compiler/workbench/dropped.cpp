// Sorts what a user drops on the page into a game, mods for it, and saves. The inputs all lie in
// one folder, and the options name the game that is open.
#include "compiler/games/registry.h"
#include "compiler/language/documents.h"
#include "compiler/pack/built_in.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/unread.h"
#include "compiler/workbench/queries.h"
#include "compiler/workspace/folders.h"
#include "compiler/workspace/installations.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/project.h"

namespace rulepack::compiler {
namespace {

struct Thing {
  std::string path;
  // Parts of a game: schema, settings, list, game, baseline. Data has no schema yet. A zip must be
  // unpacked and brought again. The rest: mod, sheet, native, pack, save, unknown.
  std::string_view kind;
  std::string game = {};                 // The game that it says it is for, or "".
  std::optional<std::string> text = {};  // For a mod that can be edited: its first file,
  std::string file = {};                 // and that file's path.
};

bool is_list_of_a_game(std::string_view path) {
  return std::ranges::any_of(built_in_games(), [&](const Game* game) {
    const std::string_view list = game->phrasebook_path;
    return !list.empty() && extension_of(path) == extension_of(list) &&
           folded(file_name(path)).starts_with(stem_of(list));
  });
}

// A link may come with words around it, or be the address of a page that is a file.
std::string link_in(std::string_view text) {
  const std::size_t found = std::min(text.find("#mod="), text.find("&mod="));
  if (found == npos || is_link(trimmed(text))) return "";
  const std::string_view rest = text.substr(found + 5);
  const auto is_in_link = [](char c) { return is_name_character(c) || c == '-'; };
  return "https://#mod=" + std::string(rest.begin(), std::ranges::find_if_not(rest, is_in_link));
}

// A reply keeps its mod as it is written, without the words and the Markdown fence around it.
std::string without_surroundings(const Source& source, Report& found) {
  const std::string_view text = source.file->text();
  const Place root = source.root.place();
  if (std::ranges::count(found.sorted(), codes::surrounding_text.name, &Diagnostic::code) == 0 ||
      !root.file)
    return std::string(text);
  const std::size_t opening = text.rfind("```", root.offset);
  const std::size_t closing = text.find("\n```", root.offset);
  if (opening != npos && closing != npos) {
    const std::size_t start = std::min(text.find('\n', opening), closing) + 1;
    return std::string(text.substr(start, closing + 1 - start));
  }
  return source.is_complete() && source.root.syntax() == Syntax::json
             ? formatted("{}\n", root.text())
             : std::string(text);
}

class Sorter {
 public:
  Sorter(Workspace& workspace, const Options& options)
      : workspace_(workspace), files_(workspace.files()), options_(options) {}

  Json sort(Report& report) {
    for (const std::string& path : options_.inputs) take(path);
    Json json = Json::object();
    if (const std::optional<Options> game = game_of_things()) {
      const SharedBaseline baseline = workspace_.baseline(*game, {}, report);
      if (!baseline) return json;
      json["id"] = baseline->schema().game;
      json["game"] = {{"game", game->game},
                      {"baseline", game->baseline},
                      {"uniques", game->phrasebook},
                      {"assets", game->assets},
                      {"include", game->include}};
    }
    json["name"] = game_id_for(stem_of(options_.inputs.at(0)));
    for (const Thing& thing : things_) {
      Json& each =
          json["things"].emplace_back(Json{{"path", thing.path},
                                           {"kind", thing.kind},
                                           {"game", thing.game},
                                           {"isBuiltIn", built_in_releases(thing.game) > 0},
                                           {"file", thing.file}});
      if (thing.text) each["text"] = *thing.text;
    }
    return json;
  }

 private:
  void take(const std::string& path) {
    if (is_schema_name(path)) return things_.push_back({path, "schema"});
    if (file_name(path) == project_file_name) return things_.push_back({path, "settings"});
    if (is_list_of_a_game(path)) return things_.push_back({path, "list"});
    Input input = open_input(files_, path, Expect::anything);
    if (input.kind == InputKind::pack)
      return things_.push_back(
          {path, "pack", std::string(adopt_pack(std::move(input.bytes), path).game())});
    if (input.kind == InputKind::save) return things_.push_back({path, "save"});
    if (input.kind == InputKind::game)
      return things_.push_back({path, input.archive ? "zip" : "game"});
    if (input.kind == InputKind::baseline) return things_.push_back(whole_or_native(input));
    if (input.kind == InputKind::unknown && input.is_folder) return take_folder(path);
    if (input.kind == InputKind::unknown && looks_like_zip(input.bytes))
      return things_.push_back({path, "zip"});
    things_.push_back(mod_or_data(std::move(input)));
  }

  void take_folder(const std::string& path) {
    std::vector<std::string> inside;
    Report().attempt([&] { inside = find_mods(files_, {.folder = path}); });
    const std::size_t first = things_.size();
    std::vector<Thing> unreadable;
    for (const std::string& each : inside) {
      if (!Report().attempt([&] { take(each); })) unreadable.push_back({each, "unknown"});
      if (things_.size() > first && !is_one_of(things_.back().kind, {"mod", "native"})) break;
    }
    if (things_.size() > first && is_one_of(things_.back().kind, {"mod", "native"})) {
      things_.insert(things_.end(), unreadable.begin(), unreadable.end());
      return;
    }
    things_.resize(first);
    things_.push_back({path, rules_below(files_, path).empty() ? "unknown" : "data"});
  }

  // A folder in a game's own format is a baseline only if it says that it is a whole ruleset.
  Thing whole_or_native(const Input& input) const {
    const std::string& path = input.argument();
    if (!input.native_game) {
      Report ignored;
      const auto source = read_source(path, input.bytes, ignored);
      return {path, "baseline", source ? std::string(game_named_by(source->root)) : ""};
    }
    const Game& game = *input.native_game;
    Thing thing{input.archive ? path : input.name, "baseline", std::string(game.id)};
    if (!input.is_folder || !rulesets_in(input).empty()) return thing;
    Report ignored;
    Arena arena;
    const auto schema = built_in_schema(game.id);
    if (!game.format->read_mod(input, 0, arena.blank(*schema->root), arena, ignored).is_foundation)
      thing.kind = "native";
    return thing;
  }

  Thing mod_or_data(Input input) const {
    Thing thing{input.argument(), "mod"};
    const bool is_sheet = is_sheet_name(thing.path);
    const bool is_pasted = !input.is_folder && extension_of(thing.path).empty();
    const bool may_be_data = !input.is_folder && format_of(thing.path);
    const bool seems_a_mod = input.kind == InputKind::mod || is_pasted;
    if (const std::string link = may_be_data ? "" : link_in(input.bytes);
        !link.empty() && !contains(input.bytes, "name:"))
      input.bytes = link;
    const bool is_a_link = is_link(trimmed(input.bytes));
    const std::string bytes = input.bytes;
    Report found;
    const ModInput mod = open_mod(std::move(input), {}, found);
    const Source* first = mod.parts.sources.empty() ? nullptr : mod.parts.sources.data();
    if (!first && (is_a_link || is_sheet || mod.input.is_folder))
      throw Failure(found.first_error());
    if (first && !is_sheet) thing.game = game_named_by(first->root);
    const bool says_so = first && !is_sheet && (has_title(first->root) || !thing.game.empty());
    if (!says_so && may_be_data && first && first->is_complete() && !changes_open_game(thing.path))
      return {thing.path, "data"};
    if (is_sheet) return {thing.path, "sheet"};
    if (!says_so && !seems_a_mod && !is_a_link && !may_be_data) return {thing.path, "unknown"};
    // A text that cannot be read at all is still the user's, to be mended in the editor.
    const SharedFile file = first ? first->file : decode_text(thing.path, bytes, found);
    if (!file) return {thing.path, "unknown"};
    thing.text = first ? without_surroundings(*first, found) : std::string(file->text());
    thing.file = is_a_link ? "" : file->name();
    return thing;
  }

  // A sheet or a file with no title is a mod if it fits the open game, and otherwise a game's data.
  bool changes_open_game(const std::string& path) const {
    if (std::ranges::any_of(options_.inputs,
                            [](const std::string& each) { return is_schema_name(each); }))
      return false;
    Options trial = options_;
    trial.inputs = {path};
    Report found;
    const auto stack = workspace_.stack(trial, found);
    const auto is_unknown = [](const Diagnostic& each) {
      return each.code == codes::unknown_field.name;
    };
    return stack &&
           (found.error_count() == 0 || (!stack->mods.back().edits.empty() &&
                                         std::ranges::none_of(found.sorted(), is_unknown)));
  }

  std::vector<const Thing*> things_of(std::initializer_list<std::string_view> kinds) const {
    std::vector<const Thing*> found;
    for (const Thing& thing : things_) {
      if (is_one_of(thing.kind, kinds)) found.push_back(&thing);
    }
    return found;
  }

  // A pack is a game to mod if mods come with it, or if it is of a game that the page does not
  // have.
  bool is_pack_of_a_game(const Thing& pack) const {
    Report ignored;
    const SharedBaseline open = workspace_.baseline(options_, {}, ignored);
    return things_.size() > 1 ||
           (built_in_releases(pack.game) == 0 && (!open || open->schema().game != pack.game));
  }

  // Gives nothing unless the things make a whole game.
  std::optional<Options> game_of_things() const {
    const Input folder = folder_input(files_, std::string(folder_of(options_.inputs.at(0))));
    std::optional<Options> game;
    const auto schemas = things_of({"schema"});
    const auto root = std::ranges::find_if(
        schemas, [&](const Thing* each) { return is_root_schema(files_, each->path); });
    const auto rules = things_of({"game", "baseline", "pack", "data"});
    if (rules.empty()) return std::nullopt;
    const Thing& first = *rules.front();
    if (!things_of({"settings"}).empty()) {
      game = game_in(folder);
    } else if (root != schemas.end()) {
      game = {.game = (*root)->path, .baseline = rules.size() > 1 ? folder.path : first.path};
    } else if (first.kind == "game") {
      game = game_in(folder_input(files_, first.path));
    } else if (schemas.empty() && (first.kind == "pack" ? is_pack_of_a_game(first)
                                                        : find_built_in(first.game) != nullptr)) {
      game = {.baseline = first.path};
    }
    if (!game) return std::nullopt;
    for (const Thing* list : things_of({"list"})) game->phrasebook = list->path;
    // The page has no option for the game's pictures, so it looks where they usually are.
    const std::string assets = join_path(folder_of(game->game), "assets");
    if (game->assets.empty() && is_schema_name(game->game) && files_.is_folder(assets))
      game->assets = assets;
    return game;
  }

  Workspace& workspace_;
  const Files& files_;
  const Options& options_;
  std::vector<Thing> things_;
};

}  // namespace

Json query_open(Workspace& workspace, const Options& options, const Json& /*arguments*/,
                Report& report) {
  return Sorter(workspace, options).sort(report);
}

}  // namespace rulepack::compiler
