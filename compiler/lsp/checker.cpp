#include "compiler/lsp/checker.h"

#include "compiler/syntax/formats.h"

namespace rulepack::compiler {
namespace {

bool has_any(const std::set<std::string>& sources, const std::set<std::string>& changed) {
  return std::ranges::any_of(changed,
                             [&](const std::string& path) { return sources.contains(path); });
}

}  // namespace

void Checker::change_settings(Options settings) {
  settings_ = std::move(settings);
  has_new_settings_ = true;
  builds_.clear();
}

// Opening or closing a file changes nothing if the editor's text is that of the disk.
void Checker::note_unless_saved(const std::string& path, std::string_view text) {
  const bool is_on_disk = disk_ && disk_->kind(path) == FileKind::regular;
  if (is_on_disk && disk_->size(path) == text.size() && disk_->peek(path, text.size()) == text)
    return;
  changed_.insert(path);
  // The listing of its folder changes too, and so do the folders that exist only for its sake.
  for (std::string at = path; !(disk_ && disk_->exists(at)) && folder_of(at) != at && !at.empty();)
    changed_.insert(at = std::string(folder_of(at)));
}

void Checker::write(const std::string& path, const std::string& text) {
  const auto [file, is_new] = open_.try_emplace(path);
  const Unit* unit = file->second.unit;
  if (is_new) {
    opened_.insert(path);
    note_unless_saved(path, text);
  } else {
    const bool is_in_baseline =
        (unit && unit->options.inputs.empty()) || file_name(path) == project_file_name;
    const bool keeps_directives =
        !is_in_baseline &&
        directives_of_file(path, text) == directives_of_file(path, files().peek(path, npos));
    (keeps_directives ? typed_ : changed_).insert(path);
  }
  session_.write(path, text);
}

void Checker::close(const std::string& path) {
  note_unless_saved(path, files().peek(path, npos));
  session_.remove(path);
  open_.erase(path);
  units_.erase(path);
}

// Returns the paths as absolute ones, and from now on notices when one of them changes on the disk.
std::set<std::string> Checker::watch(const std::set<std::string>& sources) {
  std::set<std::string> paths;
  for (const std::string& source : sources) {
    const std::string& path = *paths.insert(files().absolute(source)).first;
    if (disk_ && !versions_.contains(path)) versions_[path] = disk_->version(path);
  }
  return paths;
}

void Checker::update_units() {
  const bool needs_all = has_new_settings_ || has_any(unit_sources_, changed_);
  std::vector<std::string> paths;
  for (const auto& [path, file] : open_) {
    if (needs_all || opened_.contains(path) || typed_.contains(path) || changed_.contains(path))
      paths.push_back(path);
  }
  FoundUnits found = find_units(session_.workspace(), disk_, paths, settings_);
  for (const std::string& path : paths) units_.erase(path);
  units_.merge(found.by_path);
  if (needs_all) unit_sources_.clear();
  unit_sources_.merge(watch(found.sources));
}

// A file that an open loose mod includes is checked with that mod. A part may include further
// parts, so the mod that includes the most goes first.
void Checker::assign_units() {
  std::vector<std::pair<const std::string*, const Unit*>> owners;
  for (auto& [path, file] : open_) file.unit = nullptr;
  for (const auto& [path, unit] : units_) owners.emplace_back(&path, &unit);
  std::ranges::stable_sort(owners, std::greater(),
                           [](const auto& each) { return each.second->included.size(); });
  for (const auto& [path, unit] : owners) {
    if (open_.at(*path).unit) continue;
    open_.at(*path).unit = unit;
    for (const std::string& part : unit->included) {
      if (const auto found = open_.find(part); found != open_.end() && !found->second.unit)
        found->second.unit = unit;
    }
  }
}

std::shared_ptr<const Build> Checker::build(const Unit& unit) {
  const Options& options = unit.options;
  std::shared_ptr<const Build>& kept =
      builds_[{options.inputs, options.game, options.baseline, unit.project_file}];
  if (kept) return kept;
  Report report = report_for(options);
  std::optional<Stack> stack = session_.workspace().stack(options, report);
  std::set<std::string> sources = session_.workspace().files().take_all();
  if (!unit.project_file.empty()) sources.insert(unit.project_file);
  return kept = std::make_shared<const Build>(
             Build{std::move(stack), report.sorted(), watch(sources)});
}

void Checker::update() {
  for (auto& [path, version] : versions_) {
    if (const std::uint64_t now = disk_->version(path); std::exchange(version, now) != now)
      changed_.insert(path);
  }
  for (const std::string& path : changed_) session_.workspace().forget(path);
  std::erase_if(builds_, [&](const auto& each) {
    return has_any(each.second->sources, changed_) || has_any(each.second->sources, typed_);
  });
  update_units();
  assign_units();
  std::set<const Build*> used;
  for (auto& [path, file] : open_) {
    file.build = file.unit ? build(*file.unit) : nullptr;
    if (!file.build || file.build->stack || !file.unit->options.inputs.empty())
      file.last_whole = file.build;
    used.insert(file.build.get());
  }
  std::erase_if(builds_, [&](const auto& each) { return !used.contains(each.second.get()); });
  changed_.clear();
  typed_.clear();
  opened_.clear();
  has_new_settings_ = false;
}

}  // namespace rulepack::compiler
