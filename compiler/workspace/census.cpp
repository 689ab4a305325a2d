// The operation that looks at many saves at once.
#include "compiler/workspace/identify.h"
#include "compiler/workspace/reproduce.h"
#include "compiler/workspace/save_scan.h"
#include "compiler/workspace/workspace.h"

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

std::optional<Census> Workspace::saves(const Request& request, const std::string& against,
                                       const Progress& progress, Report& report) {
  std::optional<Census> census;
  report.attempt([&] {
    std::optional<Side> wanted;
    if (!against.empty()) {
      Request comparing = request;
      comparing.inputs = {against, against};  // As one of two, a bare stamp will do.
      wanted = side_of(comparing, against, report);
      if (!wanted) return;
    }
    std::set<std::string> paths;
    for (const std::string& input : request.inputs) add_saves_in(files_, input, paths);

    Census found;
    std::map<std::pair<std::string, std::string>, Census::Group> groups;
    std::size_t done = 0;
    for (const std::string& path : paths) {
      const std::string name = display_name(path);
      SaveScan scan;
      const bool is_read = report.attempt([&] { scan = scan_save(files_, path); }, name);
      if (is_read && scan.stamps.empty()) found.unstamped.push_back(name);
      if (scan.stamps.empty() && !scan.unsound.empty())
        report.add(codes::not_compared, name, Stamp::find(scan.unsound).error().message);
      for (auto& [stamp, depth] : scan.stamps) {
        Census::Group& group = groups[{stamp.ruleset.hex(), stamp.game}];
        if (!group.stamp.baseline) group.stamp = std::move(stamp);
        group.files.push_back(name);
      }
      if (progress) progress(++done, paths.size());
    }

    std::vector<Stamp> stamps;
    stamps.reserve(groups.size());
    for (const auto& [key, group] : groups) stamps.push_back(group.stamp);
    const auto reproduced = reproduce_each(files_, request, stamps, report);
    for (auto& [key, group] : groups) {
      const std::optional<Summary>& summary = reproduced[found.rulesets.size()];
      group.is_reproducible = summary.has_value();
      if (summary) group.mods = summary->mods;
      if (wanted) group.match = wanted->stamp.match(group.stamp);
      found.rulesets.push_back(std::move(group));
    }
    census = std::move(found);
  });
  return census;
}

}  // namespace rulepack::compiler
