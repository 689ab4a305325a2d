#include "compiler/content/named_files.h"

#include "compiler/language/directives.h"
#include "compiler/merge/conflicts.h"
#include "compiler/model/marked_texts.h"
#include "compiler/syntax/fixes.h"

namespace rulepack::compiler {
namespace {

bool has_extension_for(const Field& field, std::string_view path) {
  return std::ranges::count(field.extensions, extension_of(path)) > 0;
}

class FileFinder {
 public:
  FileFinder(const Ruleset& baseline, std::span<const Mod> mods, Report& report)
      : baseline_(baseline), mods_(mods), report_(report) {
    for (const ModFile& file : baseline.content.files) offer(file, from_baseline);
    for (std::size_t index = 0; index < mods.size(); ++index) {
      for (const ModFile& file : mods[index].assets) offer(file, static_cast<Origin>(index));
      for (const auto& [path, reason] : mods[index].closed_paths)
        closed_.emplace(path, &mods[index]);
    }
  }

  std::vector<ModFile> find(const Value& rules) {
    for_each_marked_text(rules, Mark::file, std::bind_front(&FileFinder::follow, this));
    std::vector<ModFile> files;
    for (const auto& [path, offered] : by_path_) {
      if (!offered.is_named && !offered.is_listed) {
        warn_of_letter_case(offered);
        continue;
      }
      for (std::size_t i = 1; i < offered.versions.size(); ++i)
        warn_of_conflict(offered.versions[i - 1], offered.versions[i]);
      files.push_back(*offered.versions.back().file);
      files.back().is_listed = offered.is_listed;
    }
    return files;
  }

 private:
  struct Version {
    const ModFile* file;
    Origin origin;
  };

  // What the mods have at one path.
  struct Offered {
    std::vector<Version> versions;  // In load order.
    bool is_listed = false;
    bool is_named = false;
    std::string namesake = {};  // A file of the game whose path differs only in letter case.
  };

  void offer(const ModFile& file, Origin origin) {
    Offered& offered = by_path_[file.path];
    offered.versions.push_back({&file, origin});
    offered.is_listed = offered.is_listed || file.is_listed;
    by_folded_path_[folded(file.path)] = &offered;
  }

  const Mod& mod_at(Origin origin) const { return mods_[static_cast<std::size_t>(origin)]; }

  void follow(const Field& field, const Value& value, const Trail& at) {
    const std::string_view path = value.text();
    if (!is_well_formed(field, value, at)) return;
    warn_if_closed(path);
    if (const auto offered = by_path_.find(path); offered != by_path_.end()) {
      offered->second.is_named = true;
    } else if (!is_games_own(value)) {
      report_missing(field, value, at);
    } else if (const auto other = by_folded_path_.find(by_path_.empty() ? "" : folded(path));
               other != by_folded_path_.end()) {
      other->second->namesake = path;
    }
  }

  bool is_well_formed(const Field& field, const Value& value, const Trail& at) {
    std::string fault(fault_in_packed_path(value.text()));
    if (fault.empty() && !has_extension_for(field, value.text()))
      fault = "must end in " + joined(field.extensions, " or ");
    if (fault.empty()) return true;
    std::string mended(value.text().substr(value.text().starts_with("./") ? 2 : 0));
    std::ranges::replace(mended, '\\', '/');
    report_.add_once(
        codes::bad_path, value.place(), at.path(),
        formatted("{} is {}, which {}", at.name(), in_quotes(value.text()), fault),
        respelling(value.place(), value.text(), known_paths(field).contains(mended) ? mended : ""));
    return false;
  }

  bool is_games_own(const Value& value) {
    if (const SharedPaths& known = baseline_.content.game_files)
      return std::ranges::binary_search(*known, value.text(), std::less<>());
    return value.origin() == from_baseline || paths_in_baseline().contains(value.text());
  }

  const std::set<std::string, std::less<>>& paths_in_baseline() {
    if (!in_baseline_) {
      for_each_marked_text(
          baseline_.rules, Mark::file,
          [&paths = in_baseline_.emplace()](const Field&, const Value& text, const Trail&) {
            paths.emplace(text.text());
          });
    }
    return *in_baseline_;
  }

  const std::set<std::string_view>& known_paths(const Field& field) {
    const auto [found, is_new] = known_paths_.try_emplace(&field);
    if (!is_new) return found->second;
    found->second = paths_for(field, baseline_.content, mods_);
    if (!baseline_.content.game_files)
      found->second.insert(paths_in_baseline().begin(), paths_in_baseline().end());
    return found->second;
  }

  void report_missing(const Field& field, const Value& value, const Trail& at) {
    const std::string_view path = value.text();
    const bool knows_game = baseline_.content.game_files != nullptr;
    const std::string nearest = report_.speller().nearest(path, known_paths(field));
    std::string message =
        formatted("{} is {}, but {}", at.name(), in_quotes(path),
                  mods_.empty() ? "the game has no such file"
                  : knows_game  ? "neither a mod nor the game has that file"
                                : "no mod has that file, and the game's assets are not known");
    if (!nearest.empty()) {
      message +=
          (folded(nearest) == folded(path) ? "; letter case counts" : "") + did_you_mean(nearest);
    } else if (value.origin() != from_baseline && !mod_at(value.origin()).has_folder) {
      message += formatted(
          "; to bring files, a mod must be a folder with a mod.yaml, or list them under {}",
          directives::files.name);
    }
    report_.add_once(knows_game ? codes::missing_file : codes::unchecked_file, value.place(),
                     at.path(), std::move(message), respelling(value.place(), path, nearest));
  }

  // These three name the mod's main file, so that its $allow applies.
  void warn_if_closed(std::string_view path) {
    for (std::string_view at = path; !closed_.empty() && !at.empty(); at = folder_of(at)) {
      while (const auto closed = closed_.extract(at)) {
        const Mod& mod = *closed.mapped();
        report_.add(codes::unread_file, mod.files.front()->name(),
                    formatted("its file {} is not packed: {} {}", in_quotes(path), at,
                              mod.closed_paths.at(std::string(at))));
      }
    }
  }

  void warn_of_letter_case(const Offered& offered) {
    const auto [file, origin] = offered.versions.back();
    if (offered.namesake.empty() || origin == from_baseline) return;
    report_.add(codes::unread_file, mod_at(origin).files.front()->name(),
                formatted("its file {} is not packed; to replace the game's, name it {}",
                          in_quotes(file->path), in_quotes(offered.namesake)));
  }

  void warn_of_conflict(const Version& earlier, const Version& later) {
    const Mod& mod = mod_at(later.origin);
    const Mod* rival =
        rivals_.try_emplace(later.origin, mod, mods_).first->second.at(earlier.origin);
    if (!rival || have_same_bytes(*earlier.file, *later.file)) return;
    report_.add(codes::conflict, mod.files.front()->name(),
                formatted("its file {} overrules another at that path from {}",
                          in_quotes(later.file->path), in_quotes(rival->title.name)));
  }

  const Ruleset& baseline_;
  std::span<const Mod> mods_;
  Report& report_;
  std::map<std::string_view, Offered> by_path_;
  std::map<std::string, Offered*> by_folded_path_;
  std::multimap<std::string_view, const Mod*> closed_;  // Those that have had no warning yet.
  // These three are filled when they are first needed.
  std::optional<std::set<std::string, std::less<>>> in_baseline_;
  std::map<const Field*, std::set<std::string_view>> known_paths_;
  std::map<Origin, Rivals> rivals_;
};

}  // namespace

std::vector<ModFile> files_to_pack(const Ruleset& baseline, std::span<const Mod> mods,
                                   const Value& rules, Report& report) {
  return FileFinder(baseline, mods, report).find(rules);
}

std::set<std::string_view> paths_for(const Field& field, const Content& baseline,
                                     std::span<const Mod> mods) {
  std::set<std::string_view> paths;
  const auto add = [&](const std::string& path) {
    if (has_extension_for(field, path)) paths.insert(path);
  };
  if (baseline.game_files) std::ranges::for_each(*baseline.game_files, add);
  std::ranges::for_each(baseline.files, add, &ModFile::path);
  for (const Mod& mod : mods) std::ranges::for_each(mod.assets, add, &ModFile::path);
  return paths;
}

}  // namespace rulepack::compiler
