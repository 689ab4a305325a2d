#include "compiler/lsp/units.h"

#include "compiler/games/registry.h"
#include "compiler/language/documents.h"
#include "compiler/lsp/document.h"
#include "compiler/pack/built_in.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/batch.h"
#include "compiler/workspace/identify.h"

namespace rulepack::compiler {
namespace {

struct ModFolder {
  std::string path;
  const Game* native_game;
};

bool has_part(std::span<const Source> sources, std::string_view path) {
  return std::ranges::any_of(
      sources, [&](const Source& source) { return normal_path(source.file->name()) == path; });
}

// The nearest folder above the file that is a mod, with the file among its parts.
std::optional<ModFolder> mod_folder_of(const Files& files, const std::string& path) {
  std::optional<ModFolder> native;
  std::string folder = path;
  for (int depth = 0; folder_of(folder) != folder && !folder_of(folder).empty(); ++depth) {
    folder = folder_of(folder);
    Report ignored;
    std::optional<Input> input;
    ignored.attempt([&] { input = open_input(files, folder, Expect::mod); });
    const bool is_mod = input && input->kind == InputKind::mod;
    if (!is_mod && native) break;
    if (!is_mod) continue;
    const ModInput mod = open_mod(*input, {}, ignored);
    if (!input->native_game &&
        (has_part(mod.parts.sources, path) || (depth == 0 && folded(stem_of(path)) == "mod")))
      return ModFolder{folder, nullptr};
    // Both `Huts/jsons` and `Huts` may pass for a mod, and the outer folder is the real one.
    const Game* game = input->native_game;
    if (game && depth < 3 && game->format->part_in(path, *built_in_schema(game->id)->root))
      native = {folder, game};
  }
  return native;
}

bool lies_in(const Files& files, const std::string& path, const std::string& whole) {
  return !whole.empty() && join_path(path, "").starts_with(join_path(files.absolute(whole), ""));
}

enum class Likeness { none, guess, mod };

// Most YAML and JSON files are no mods, and many have a name.
Likeness likeness_of(const Node& root, const Type& rules) {
  int sections = 0;
  int others = 0;
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    if (find_directive(key, scope::main_file)) continue;
    ++(Speller().nearest(key, rules.fields, &Field::name).empty() ? others : sections);
  }
  if (sections > 0 && sections >= others) return Likeness::mod;
  return others <= 1 && !root.is_list() ? Likeness::guess : Likeness::none;
}

}  // namespace

std::optional<Unit> unit_of(const Files& files, Workspace& workspace, const std::string& path,
                            const Options& settings, bool was_mod, Report& report) {
  const auto folder = mod_folder_of(files, path);
  const Project project =
      find_project(files, std::string(folder_of(path)),
                   folder ? std::vector{folder->path} : std::vector<std::string>(), report);
  Unit unit{settings, project.file};
  Options& options = unit.options;
  options.loose_files_include = true;
  take_defaults(options, project.defaults);
  const auto as_mod = [&](const std::string& mod) {
    options.inputs = with_requirements(files, mod, {.loose_files_include = true});
    return unit;
  };
  if (path == project.file || path == normal_path(options.game) ||
      lies_in(files, path, options.baseline))
    return unit;
  if (folder) return as_mod(folder->path);

  if (!syntax_of_name(path) || file_name(path) == project_file_name) return std::nullopt;
  Report ignored;
  std::optional<Source> source;
  bool is_baseline = false;
  ignored.attempt([&] {
    source = read_source(path, files.read(path, limit_for(path)), ignored);
    const Input input = open_input(files, path, Expect::anything, options);
    is_baseline = input.kind == InputKind::baseline && !input.is_ambiguous;
  });
  const std::string_view named = source ? game_named_by(source->root) : "";
  if (is_baseline) {
    options.baseline = path;
    return find_built_in(named) || !options.game.empty() ? std::optional(unit) : std::nullopt;
  }
  if (was_mod || !named.empty()) return as_mod(path);
  const auto baseline = workspace.stack(options, ignored);
  if (baseline && has_file(baseline->baseline->unfinished.files, path)) return unit;
  const Likeness likeness =
      !baseline ? Likeness::none
                : likeness_of(source ? source->root : Node(), *baseline->baseline->schema().root);
  unit.is_guess = likeness == Likeness::guess;
  return likeness == Likeness::none ? std::nullopt : std::optional(as_mod(path));
}

}  // namespace rulepack::compiler
