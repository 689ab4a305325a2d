// The operation that looks at many saves at once.
#include "compiler/workspace/identify.h"
#include "compiler/workspace/mod_lists.h"
#include "compiler/workspace/operations.h"
#include "compiler/workspace/reproduce.h"
#include "compiler/workspace/rulesets.h"
#include "compiler/workspace/save_scan.h"

namespace rulepack::compiler {
namespace {

// A link to a folder could lead in a circle, and a pipe would wait for ever.
void add_saves_in(const Files& files, const std::string& path, std::set<std::string>& found) {
  if (!files.is_folder(path)) found.insert(path);
  for (const FolderItem& item :
       files.is_folder(path) ? files.list(path) : std::vector<FolderItem>()) {
    if (item.kind == FileKind::regular || (item.is_folder() && !item.is_link))
      add_saves_in(files, join_path(path, item.name), found);
  }
}

}  // namespace

OperationResult perform_saves(Workspace& workspace, const Options& options, Report& report) {
  const Files& files = workspace.files();
  std::optional<Side> wanted;
  if (!options.against.empty()) {
    wanted = side_of(workspace, options, open_any(workspace, options, options.against), report);
    if (!wanted) return {};
  }
  std::set<std::string> paths;
  for (const std::string& input : options.inputs) add_saves_in(files, input, paths);

  SaveGroups found;
  std::map<std::pair<std::string, std::string>, SaveGroups::Group> groups;
  std::size_t done = 0;
  for (const std::string& path : paths) {
    const std::string name = display_name(path);
    SaveScan scan;
    const bool is_read = report.attempt([&] { scan = scan_save(files, path); }, name);
    if (is_read && scan.stamps.empty()) found.unstamped.push_back(name);
    if (scan.stamps.empty() && !scan.damaged.empty())
      report.add(codes::not_compared, name, Stamp::find(scan.damaged).error().message);
    for (auto& [stamp, wrapping] : scan.stamps) {
      SaveGroups::Group& group = groups[{stamp.ruleset.hex(), stamp.game}];
      // A save that keeps earlier turns has several stamps, and need not have a list for each.
      Report ignored;
      auto listed =
          mods_listed_in(scan.mod_lists, stamp, name, scan.stamps.size() == 1 ? report : ignored);
      if (listed && !std::exchange(group.has_listed_mods, true)) group.mods = std::move(*listed);
      if (!group.stamp.baseline) group.stamp = std::move(stamp);
      group.files.push_back(name);
    }
    if (workspace.on_progress) workspace.on_progress(++done, paths.size());
  }

  if (wanted && !found.unstamped.empty()) {
    report.add(
        codes::not_compared, "",
        formatted("{} of {} {} no stamp, and so could not be compared", found.unstamped.size(),
                  counted(paths.size(), "file"), found.unstamped.size() == 1 ? "has" : "have"));
  }
  if (wanted && paths.empty()) report.add(codes::not_compared, "", "there are no saves to compare");

  std::vector<Stamp> stamps;
  stamps.reserve(groups.size());
  for (const auto& [key, group] : groups) stamps.push_back(group.stamp);
  const auto reproduced = reproduce_each(files, options, stamps, report);
  for (auto& [key, group] : groups) {
    const std::optional<Summary>& summary = reproduced[found.rulesets.size()];
    group.is_reproducible = summary.has_value();
    if (summary)
      group.mods = group.has_listed_mods ? with_details(std::move(group.mods), summary->mods)
                                         : summary->mods;
    if (wanted) group.match = wanted->stamp.match(group.stamp);
    found.rulesets.push_back(std::move(group));
  }
  return {std::move(found)};
}

}  // namespace rulepack::compiler
