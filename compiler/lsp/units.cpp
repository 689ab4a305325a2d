#include "compiler/lsp/units.h"

#include "compiler/games/registry.h"
#include "compiler/language/documents.h"
#include "compiler/pack/built_in.h"
#include "compiler/syntax/po.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/unread.h"
#include "compiler/workspace/batch.h"
#include "compiler/workspace/folders.h"
#include "compiler/workspace/identify.h"

namespace rulepack::compiler {
namespace {

const Options loose_options{.loose_files_include = true};

std::optional<Source> read_quietly(const Files& files, const std::string& path) {
  std::optional<Source> source;
  Report ignored;
  ignored.attempt([&] { source = read_source(path, files.read(path, limit_for(path)), ignored); });
  return source;
}

std::set<std::string> paths_of(const Parts& parts) {
  std::set<std::string> paths;
  for (const Source& source : parts.sources) paths.insert(normal_path(source.file->name()));
  return paths;
}

bool lies_in(const Files& files, const std::string& path, const std::string& whole) {
  return !whole.empty() && join_path(path, "").starts_with(join_path(files.absolute(whole), ""));
}

enum class Likeness { none, guess, mod };

// After a syntax error the tree lacks the later keys, so this looks for a section among the lines.
bool has_section_line(const SourceFile& file, const Type& rules) {
  const std::size_t deepest = syntax_of_name(file.name()) == Syntax::json ? 5 : 1;
  return std::ranges::any_of(split(file.text(), "\n"), [&](std::string_view line) {
    const std::size_t start = line.find_first_not_of(" \t{\"");
    if (start > deepest) return false;
    const Field* field = rules.field(line.substr(start, line.find_first_of("\":", start) - start));
    return field && !find_directive(field->name, scope::main_file);
  });
}

// Most YAML and JSON files are no mods, and many have a name. `rules` is null if the game is
// unknown.
Likeness likeness_of(const Files& files, const std::string& path, const Type* rules) {
  const auto source = read_quietly(files, path);
  const Node root = source ? source->root : Node();
  if (!game_named_by(root).empty()) return Likeness::mod;
  if (source && !source->is_complete() &&
      (contains(source->file->text(), mod_format_marker) ||
       (rules && has_section_line(*source->file, *rules))))
    return Likeness::mod;
  // The workflows in .github have a name too, and so have package.json and the settings that tools
  // keep in a hidden folder. A hidden folder further up, such as ~/.config, may well hold mods.
  const bool is_of_a_tool =
      contains(path, "/.github/") || file_name(folder_of(path)).starts_with('.');
  const bool has_own_title = has_title(root) && !is_of_a_tool && looks_like_rules(files, path);
  if (!rules) return has_own_title ? Likeness::mod : Likeness::guess;
  int sections = 0;
  int others = 0;
  bool has_exact_section = false;
  for (const Member& member : root.members()) {
    const std::string_view key = member.key.text();
    const Directive* directive = find_directive(key, scope::main_file);
    if (!directive)
      ++(Speller().nearest(key, rules->fields, &Field::name).empty() ? others : sections);
    has_exact_section =
        has_exact_section || (!directive && rules->field(key) && member.value.is_object());
    // A JSON Schema has an $id too.
    if (directive && !directive->is_plain() && directive != &directives::id && has_title(root))
      ++sections;
  }
  if (sections > 0 && (sections >= others || (has_own_title && has_exact_section)))
    return Likeness::mod;
  return others <= 1 && !root.is_list() ? Likeness::guess : Likeness::none;
}

// It remembers each folder and baseline that it has looked at, since many open files share them.
class UnitFinder {
 public:
  UnitFinder(Workspace& workspace, const Files* disk, const Options& settings)
      : workspace_(workspace), files_(workspace.files()), disk_(disk), settings_(settings) {}

  FoundUnits find(std::span<const std::string> paths) {
    std::set<std::string> mods;
    for (const std::string& path : paths) {
      std::optional<Unit> unit;
      Report().attempt([&] { unit = unit_of(path); });
      if (!unit) continue;
      mods.insert(unit->options.inputs.begin(), unit->options.inputs.end());
      found_.by_path.emplace(path, std::move(*unit));
    }
    const auto stacks = with_requirements(files_, mods, loose_options);
    for (auto& [path, unit] : found_.by_path) {
      if (!unit.options.inputs.empty())
        unit.options.inputs = stacks.at(unit.options.inputs.front());
    }
    found_.sources.merge(files_.take_all());
    return std::move(found_);
  }

 private:
  struct Folder {
    bool is_mod = false;
    const Game* native_game = nullptr;
    std::set<std::string> parts = {};
    bool has_broken_main = false;  // Then any file in the folder may be one that it includes.
  };

  struct LoadedBaseline {
    SharedBaseline baseline;  // Null if it has errors.
    std::set<std::string> sources;
  };

  const Folder& folder_at(const std::string& path) {
    const auto [found, is_new] = folders_.try_emplace(path);
    Report ignored;
    const auto open = [&, &folder = found->second] {
      const Input input = open_input(files_, path, Expect::mod);
      folder = {input.kind == InputKind::mod, input.native_game};
      if (!folder.is_mod || folder.native_game) return;
      const Parts parts = open_mod(input, {}, ignored).parts;
      folder.parts = paths_of(parts);
      folder.has_broken_main = parts.sources.empty() || !parts.sources.front().is_complete();
    };
    if (is_new) ignored.attempt(open);
    return found->second;
  }

  // The nearest folder above the file that is a mod, with the file among its parts, or "".
  std::string mod_folder_of(const std::string& path) {
    std::string native;
    std::string at = path;
    for (int depth = 0; folder_of(at) != at && !folder_of(at).empty(); ++depth) {
      const Folder& folder = folder_at(at = std::string(folder_of(at)));
      if (!folder.is_mod && !native.empty()) break;
      if (folder.is_mod && !folder.native_game &&
          (folder.parts.contains(path) || folder.has_broken_main ||
           (depth == 0 && is_main_name(path)) || is_po_name(path)))
        return at;
      // Both `Huts/jsons` and `Huts` may pass for a mod, and the outer folder is the real one.
      const Game* game = folder.native_game;
      if (folder.is_mod && game && depth < 3 &&
          game->format->part_in(path, *built_in_schema(game->id)->root))
        native = at;
    }
    return native;
  }

  const LoadedBaseline& baseline_for(const Unit& unit) {
    const auto [found, is_new] = baselines_.try_emplace(unit.project_file);
    if (!is_new) return found->second;
    found_.sources.merge(files_.take_all());
    Report ignored;
    // With faulty settings, the default game would be a wrong guess.
    if (std::ranges::count(unit.project_faults, Severity::error, &Diagnostic::severity) == 0)
      found->second.baseline = workspace_.baseline(unit.options, {}, ignored);
    for (const std::string& source : files_.take_all()) {
      found->second.sources.insert(files_.absolute(source));
      found_.sources.insert(source);
    }
    return found->second;
  }

  std::optional<Unit> unit_of(const std::string& path) {
    const std::string folder = mod_folder_of(path);
    Report of_project;
    Project project{join_path(folder_of(path), project_file_name)};
    of_project.attempt([&] {
      project = find_project(files_, std::string(folder_of(path)),
                             std::span(&folder, folder.empty() ? 0 : 1),
                             settings_.game.empty() && settings_.baseline.empty(), of_project);
    });
    Unit unit{settings_, project.file, of_project.sorted()};
    Options& options = unit.options;
    options.loose_files_include = true;
    take_defaults(options, project.defaults);
    if (path == project.file || path == normal_path(options.game) ||
        lies_in(files_, path, options.baseline))
      return unit;
    if (folder.empty()) return loose_unit(path, std::move(unit));
    options.inputs = {folder};
    return unit;
  }

  std::optional<Unit> loose_unit(const std::string& path, Unit unit) {
    Options& options = unit.options;
    const LoadedBaseline& loaded = baseline_for(unit);
    if (loaded.sources.contains(path)) return unit;
    if (!syntax_of_name(path) || file_name(path) == project_file_name) return std::nullopt;
    const Input input = open_input(files_, path, Expect::anything, options);
    if (input.kind == InputKind::baseline && !input.is_ambiguous) {
      const auto source = read_quietly(files_, path);
      options.baseline = path;
      const bool has_game =
          !options.game.empty() || (source && find_built_in(game_named_by(source->root)));
      return has_game ? std::optional(unit) : std::nullopt;
    }
    const Type* rules = loaded.baseline ? loaded.baseline->schema().root : nullptr;
    Likeness likeness = likeness_of(files_, path, rules);
    // A mod stays one while it is retyped.
    if (likeness != Likeness::mod && disk_ && disk_->exists(path) &&
        likeness_of(*disk_, path, rules) == Likeness::mod)
      likeness = Likeness::mod;
    if (likeness == Likeness::none) return std::nullopt;
    unit.is_guess = likeness == Likeness::guess;
    options.inputs = {path};
    if (Report ignored; contains(input.bytes, directives::include.name))
      unit.included = paths_of(open_mod(files_, path, loose_options, ignored).parts);
    unit.included.erase(path);
    return unit;
  }

  Workspace& workspace_;
  const ReadLog& files_;
  const Files* disk_;
  const Options& settings_;
  FoundUnits found_;
  std::map<std::string, Folder> folders_;
  std::map<std::string, LoadedBaseline> baselines_;  // By the project's file.
};

}  // namespace

FoundUnits find_units(Workspace& workspace, const Files* disk, std::span<const std::string> paths,
                      const Options& settings) {
  return UnitFinder(workspace, disk, settings).find(paths);
}

std::string directives_of_file(const std::string& path, std::string text) {
  if (is_po_name(path)) return "";
  std::optional<Source> source;
  Report ignored;
  ignored.attempt([&] { source = read_source(path, std::move(text), ignored); });
  std::string outline = is_main_name(path) && source && source->is_complete() ? "whole" : "";
  const std::function<void(const Node&)> append = [&](const Node& node) {
    outline += formatted("({}", node.text());
    for (const Node& item : node.items()) append(item);
    for (const Member& member : node.members()) {
      append(member.key);
      append(member.value);
    }
    outline += ')';
  };
  for (const Member& member : source ? source->root.members() : std::span<const Member>()) {
    if (!is_reserved(member.key.text())) continue;
    append(member.key);
    append(member.value);
  }
  return outline;
}

}  // namespace rulepack::compiler
