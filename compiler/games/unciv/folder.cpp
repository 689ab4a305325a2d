#include "compiler/games/unciv/folder.h"

#include "compiler/games/unciv/layout.h"
#include "compiler/games/unciv/sections.h"
#include "compiler/games/unciv/unciv.h"
#include "compiler/syntax/reader.h"
#include "compiler/syntax/unread.h"

namespace rulepack::compiler::unciv {
namespace {

// The Atlas files are JSON too, but they list images and hold no rules.
bool is_json_of_rules(const FolderItem& item) {
  return !item.is_folder() && extension_of(item.name) == ".json" && !item.name.starts_with("Atlas");
}

class FolderReader {
 public:
  FolderReader(const Files& files, const Type& root, Origin origin, Arena& arena, Report& report)
      : files_(files),
        root_(root),
        origin_(origin),
        report_(report),
        binder_(arena, report, origin) {}

  Folder read(const std::string& path) {
    const std::string inner = join_path(path, "jsons");
    const bool has_jsons = files_.is_folder(inner);
    std::string from_root = files_.absolute(path);
    if (extension_of(from_root) == ".zip") from_root.resize(from_root.size() - 4);
    folder_.name = with_invalid_utf8_replaced(
        file_name(file_name(from_root) == "jsons" ? folder_of(from_root) : from_root));
    if (has_jsons) check_root(path);
    read_rules(has_jsons ? inner : path);
    if (!has_jsons && file_name(from_root) != "jsons") check_missing_jsons(path);
    warn_of_unread(path, has_jsons ? inner : path);
    if (!folder_.options)
      read_rule_file(root_, root_.known_field("modOptions"), Node({}, std::span<const Member>()),
                     binder_, folder_);
    return std::move(folder_);
  }

 private:
  // The game's own rulesets have no jsons folder, but the game loads a mod only from one.
  void check_missing_jsons(const std::string& path) {
    for (const FolderItem& item : files_.list(path)) {
      if (!item.is_folder() || folded(item.name) != "jsons") continue;
      folder_.is_complete = false;
      return report_.add(game_refuses, join_path(path, item.name),
                         "on Android and Linux the game finds no rules here; rename this folder to "
                         "jsons, in lower case");
    }
    if (origin_ != from_baseline && !seen_.empty() &&
        std::ranges::count(installation().rulesets, folder_.name) == 0) {
      report_.add(ignored_file, path,
                  "the game loads none of these files; move them into a folder named jsons");
    }
  }

  // Outside the folder of rules, warn only of files that are named like a file of rules.
  void warn_of_unread(const std::string& top, const std::string& rules) {
    if (!folder_.is_complete) return;
    const std::vector<std::string> paths = rules_below(files_, top);
    // A repository may keep the YAML from which its rules are converted in a folder of its own.
    const auto source = std::ranges::find_if(paths, [&](const std::string& path) {
      return is_main_name(path) && std::ranges::count(path_within(top, path), '/') <= 1;
    });
    if (source != paths.end()) folder_.source = *source;
    const bool has_source_folder =
        source != paths.end() && contains(path_within(top, *source), "/");
    for (const std::string& path : paths) {
      const std::string_view name = file_name(path);
      const std::string stem = folded(name.substr(0, name.find('.')));
      const bool has_rule_file_name = std::ranges::any_of(
          root_.fields, [&](const Field& field) { return folded(file_stem(field)) == stem; });
      const bool is_among_rules =
          path.starts_with(join_path(rules, "")) && !path.starts_with(join_path(rules, "Skins/"));
      if (!is_among_rules && has_source_folder &&
          path.starts_with(join_path(folder_of(*source), "")))
        continue;
      if (seen_.contains(path) || seen_.contains(std::string(folder_of(path))) ||
          name.starts_with("Atlas") || !(has_rule_file_name || is_among_rules || stem == "mod"))
        continue;
      const std::string advice = renaming_advice(path);
      report_.add(ignored_file, path,
                  "the game does not read this file: " +
                      (advice.empty() ? "rules go in .json files directly in jsons" : advice));
    }
  }

  void check_root(const std::string& path) {
    for (const FolderItem& item : files_.list(path)) {
      if (!is_json_of_rules(item)) continue;
      report_.add(game_refuses, *seen_.insert(join_path(path, item.name)).first,
                  "the game refuses a JSON file in a mod's top folder; move it into jsons");
    }
  }

  void read_rules(const std::string& path) {
    for (const FolderItem& item : files_.list(path)) {
      const std::string file = join_path(path, item.name);
      if (item.is_folder() && folded(item.name) == "tilesets")
        item.name == "TileSets" ? read_tile_sets(file) : ignore(file, "folder", "TileSets");
      if (!is_json_of_rules(item)) continue;
      const std::string stem = item.name.substr(0, item.name.size() - 5);
      const auto field = std::ranges::find(root_.fields, stem, file_stem);
      if (field != root_.fields.end() && item.name.ends_with(".json") &&
          item.kind != FileKind::special) {
        read_file_of(*field, file);
      } else {
        const std::string nearest = report_.speller().nearest(stem, root_.fields, file_stem);
        ignore(file, "file", nearest.empty() ? "" : nearest + ".json");
      }
    }
  }

  // A place for a diagnostic about a file or folder that is not read.
  Place place_of(const std::string& path) {
    return place_in(*folder_.files.emplace_back(std::make_shared<const SourceFile>(path, "")), 0);
  }

  void ignore(const std::string& path, std::string_view kind, const std::string& nearest) {
    seen_.insert(path);
    report_.add(ignored_file, place_of(path), {},
                formatted("the game ignores a {} of this name{}", kind, did_you_mean(nearest)),
                {nearest});
  }

  void read_file_of(const Field& field, const std::string& path) {
    if (field.name == "modOptions") {
      Folder read;
      const bool loaded = read_optional(path, "; the game then loads the mod with default options",
                                        [&](const Node& json, Binder& binder) {
                                          read_rule_file(root_, field, json, binder, read);
                                        });
      if (!loaded) return;
      std::tie(folder_.options, folder_.removals, folder_.is_base, folder_.base_flag) =
          std::tie(read.options, read.removals, read.is_base, read.base_flag);
    } else if (const auto source = parse(path, report_)) {
      read_rule_file(root_, field, source->root, binder_, folder_);
    } else {
      folder_.is_complete = false;
    }
  }

  void read_tile_sets(const std::string& path) {
    std::vector<Entry>& tile_sets = folder_.sections["tileSets"];
    for (const FolderItem& item : files_.list(path)) {
      const std::string file = join_path(path, item.name);
      if (item.kind != FileKind::regular || !item.name.ends_with(".json")) {
        ignore(file, item.is_folder() ? "folder" : "file", "");
        continue;
      }
      std::string name = with_invalid_utf8_replaced(item.name.substr(0, item.name.size() - 5));
      if (name.ends_with("Config") && name != "Config") name.resize(name.size() - 6);
      Value config;
      const bool loaded = read_optional(file, "; the game then skips this tileset file",
                                        [&](const Node& json, Binder& binder) {
                                          config = read_tile_set(root_, name, json, binder);
                                        });
      if (loaded && config) tile_sets.push_back({binder_.arena().keep_text(name), config});
    }
    if (tile_sets.empty()) {
      report_.add(game_warns, place_of(path), {"tileSets"},
                  "this folder has no tileset file that the game can use");
    }
  }

  // Reads a file that the game skips if it is broken, so its errors become warnings. Returns
  // whether the file loaded.
  template <typename Read>
  bool read_optional(const std::string& path, std::string_view consequence, Read read) {
    Report own = report_.fresh();
    Binder binder(binder_.arena(), own, origin_);
    if (const auto source = parse(path, own)) read(source->root, binder);
    const bool loaded = own.error_count() == 0;
    report_.absorb(std::move(own), [&](Diagnostic& diagnostic) {
      if (diagnostic.severity == Severity::warning) return loaded;
      // A null in ModOptions stays an error: the game loads the file and crashes later.
      if (diagnostic.code == codes::empty_value.name && file_name(path) == "ModOptions.json")
        return true;
      diagnostic.severity = ignored_file.severity;
      diagnostic.code = ignored_file.name;
      diagnostic.message += consequence;
      return true;
    });
    return loaded;
  }

  // The game does not skip a byte order mark or treat a lone CR as a line break, so the text is not
  // normalised as it is for other games.
  std::optional<Source> parse(const std::string& path, Report& report) {
    report_.note_file(path);
    seen_.insert(path);
    std::string bytes = files_.read(path, json_limit);
    const bool has_byte_order_mark = bytes.starts_with("\uFEFF") || bytes.starts_with("\xFF\xFE") ||
                                     bytes.starts_with("\xFE\xFF");
    const std::size_t bad = find_invalid_utf8(bytes);
    const auto file = std::make_shared<const SourceFile>(
        path, bad == npos ? std::move(bytes) : with_invalid_utf8_replaced(bytes));
    folder_.files.push_back(file);
    if (has_byte_order_mark) {
      report.add(codes::bad_encoding, place_in(*file, 0, 0), {},
                 "the game cannot load a file that starts with a byte order mark; save it as UTF-8 "
                 "without BOM");
      return std::nullopt;
    }
    if (bad != npos)
      report.add(misread_value, place_in(*file, bad, 3), {},
                 "this character is not UTF-8, so the game garbles it; save the file as UTF-8");
    auto source = read_gdx_json(file, report);
    if (!source || !source->is_complete()) return std::nullopt;
    if (source->root.form() != Form::empty && !source->root.is_null()) return source;
    report.add(codes::empty_value, source->root.place(), {},
               "the game cannot load an empty file; delete it");
    return std::nullopt;
  }

  const Files& files_;
  const Type& root_;
  Origin origin_;
  Report& report_;
  Binder binder_;
  Folder folder_;
  std::set<std::string> seen_;  // The paths that have been read or reported.
};

}  // namespace

std::string file_stem(const Field& field) {
  if (field.name == "policyBranches" || field.name == "tileSets") return "";
  return static_cast<char>(field.name.front() - 'a' + 'A') + field.name.substr(1);
}

bool is_mod_folder(const Input& input) {
  if (!input.is_folder) return false;
  return std::ranges::any_of(input.files->list(input.path), [](const FolderItem& item) {
    if (item.is_folder())
      return is_one_of(item.name, {"TileSets", "Images"}) || folded(item.name) == "jsons";
    return is_one_of(item.name,
                     {"ModOptions.json",     "Terrains.json",      "TileImprovements.json",
                      "TileResources.json",  "Ruins.json",         "Techs.json",
                      "Policies.json",       "Buildings.json",     "Specialists.json",
                      "Units.json",          "UnitTypes.json",     "UnitPromotions.json",
                      "UnitNameGroups.json", "Nations.json",       "Personalities.json",
                      "CityStateTypes.json", "Beliefs.json",       "Quests.json",
                      "Eras.json",           "Difficulties.json",  "Speeds.json",
                      "VictoryTypes.json",   "Events.json",        "Tutorials.json",
                      "Religions.json",      "GlobalUniques.json", "game.atlas"});
  });
}

Folder read_folder(const Input& input, const Type& root, Origin origin, Arena& arena,
                   Report& report) {
  return FolderReader(*input.files, root, origin, arena, report).read(input.path);
}

}  // namespace rulepack::compiler::unciv
