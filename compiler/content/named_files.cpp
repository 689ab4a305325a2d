#include "compiler/content/named_files.h"

#include "compiler/content/differences.h"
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
      for (const ModFile& file : mods[index].offered_files) offer(file, static_cast<Origin>(index));
      for (const auto& [path, reason] : mods[index].unusable_paths)
        unusable_.emplace(path, &mods[index]);
    }
  }

  std::vector<ModFile> find(const Value& rules) {
    for_each_marked_text(rules, Mark::file, std::bind_front(&FileFinder::follow, this));
    std::vector<ModFile> files;
    for (const auto& [path, offered] : by_path_) {
      if (!offered.is_packed()) {
        warn_of_idle_replacement(offered);
        continue;
      }
      refuse_file_as_folder(path);
      for (const Version& each : offered.versions) explained_mods_.insert(each.origin);
      for (std::size_t i = 1; i < offered.versions.size(); ++i)
        warn_of_conflict(offered.versions[i - 1], offered.versions[i]);
      files.push_back(*offered.versions.back().file);
      files.back().is_listed = offered.is_listed;
    }
    for (std::size_t index = 0; index < mods_.size(); ++index)
      warn_if_idle(static_cast<Origin>(index));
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
    std::string namesake = {};  // A path in the rules that differs only in letter case.

    bool is_packed() const { return is_named || is_listed; }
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
    warn_if_unusable(path);
    if (const auto offered = by_path_.find(path); offered != by_path_.end()) {
      offered->second.is_named = true;
    } else if (!is_games_own(value)) {
      report_missing(field, value, at);
    } else if (!by_folded_path_.empty()) {
      if (const auto other = by_folded_path_.find(folded(path)); other != by_folded_path_.end())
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
    if (baseline_.content.game_files) return baseline_.content.game_has(value.text());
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

  // A file of that name in another folder, or with a second extension, is as likely as a typo.
  std::string nearest_path(const Field& field, std::string_view path) {
    const auto first_stem = [](std::string_view each) {
      return file_name(each).substr(0, file_name(each).find('.'));
    };
    const std::set<std::string_view>& known = known_paths(field);
    if (std::string typo = report_.speller().nearest(path, known); !typo.empty()) return typo;
    const std::string stem = report_.speller().nearest(first_stem(path), known, first_stem);
    return stem.empty() ? "" : std::string(*std::ranges::find(known, stem, first_stem));
  }

  void refuse_file_as_folder(std::string_view path) {
    for (std::string_view folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
      if (const auto other = by_path_.find(folder);
          other != by_path_.end() && other->second.is_packed())
        report_.add(codes::bad_path, "",
                    formatted("one mod has the file {}, and another a folder of that name",
                              in_quotes(folder)));
    }
  }

  void report_missing(const Field& field, const Value& value, const Trail& at) {
    const std::string_view path = value.text();
    const bool knows_game = baseline_.content.game_files != nullptr;
    const std::string nearest = nearest_path(field, path);
    std::string message =
        formatted("{} is {}, but {}", at.name(), in_quotes(path),
                  mods_.empty() ? "the game has no such file"
                  : knows_game  ? "neither a mod nor the game has that file"
                                : "no mod has that file, and the game's assets are not known");
    if (!nearest.empty()) {
      message +=
          (folded(nearest) == folded(path) ? "; letter case counts" : "") + did_you_mean(nearest);
    } else if (value.origin() != from_baseline && !mod_at(value.origin()).has_folder) {
      message += "; to bring files, a mod must be a folder with a mod.yaml";
    } else if (!std::ranges::all_of(path, is_ascii)) {
      message +=
          "; if it seems to be there, its name is stored in another encoding, or with its accents "
          "as separate characters";
    }
    report_.add_once(knows_game ? codes::missing_file : codes::unchecked_file, value.place(),
                     at.path(), std::move(message), respelling(value.place(), path, nearest));
  }

  // The warnings below name the mod's main file, so that the mod's $allow applies.
  void warn_if_unusable(std::string_view path) {
    for (std::string_view at = path; !unusable_.empty() && !at.empty(); at = folder_of(at)) {
      while (const auto unusable = unusable_.extract(at)) {
        const Mod& mod = *unusable.mapped();
        report_.add(codes::unread_file, mod.files.front()->name(),
                    formatted("its file {} is not packed: {} {}", in_quotes(path), at,
                              mod.unusable_paths.at(std::string(at))));
      }
    }
  }

  void warn_of_idle_replacement(const Offered& offered) {
    const auto [file, origin] = offered.versions.back();
    if (origin == from_baseline ||
        (offered.namesake.empty() && !baseline_.content.game_has(file->path)))
      return;
    explained_mods_.insert(origin);
    report_.add(
        codes::unread_file, mod_at(origin).files.front()->name(),
        formatted(
            "its file {} is not packed{}", in_quotes(file->path),
            offered.namesake.empty()
                ? formatted(", since no rule names it; to replace the game's, list it under {}",
                            directives::files.name)
                : formatted("; to replace the game's, name it {}", in_quotes(offered.namesake))));
  }

  // A mod of pictures alone stops working when the game moves them.
  void warn_if_idle(Origin origin) {
    const Mod& mod = mod_at(origin);
    if (mod.offered_files.empty() || !mod.edits.empty() || !mod.catalogues.empty() ||
        explained_mods_.contains(origin))
      return;
    report_.add(codes::no_effect, mod.files.front()->name(),
                formatted("this mod changes nothing: no rule names any of its files, such as {}",
                          in_quotes(mod.offered_files.front().path)));
  }

  void warn_of_conflict(const Version& earlier, const Version& later) {
    const Mod& mod = mod_at(later.origin);
    const Mod* rival =
        rivals_.try_emplace(later.origin, mod, mods_).first->second.at(earlier.origin);
    if (rival) SizeLimit{1024, "a file in a pack"}.enforce(later.file->path, later.file->size);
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
  std::multimap<std::string_view, const Mod*> unusable_;  // Those that have had no warning yet.
  // The mods that have a file which is packed, or have been told why one is not.
  std::set<Origin> explained_mods_;
  // These caches are filled when they are first needed.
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
  for (const Mod& mod : mods) std::ranges::for_each(mod.offered_files, add, &ModFile::path);
  return paths;
}

}  // namespace rulepack::compiler
