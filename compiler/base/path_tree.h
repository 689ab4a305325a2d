// Files indexed by path, as in memory or in an archive. A folder exists if a file is in it.
#pragma once

#include <algorithm>
#include <map>

#include "compiler/base/files.h"

namespace rulepack::compiler {

template <typename File>
class PathTree {
 public:
  // Returns false if the path was already there.
  bool add(std::string_view path, File file) {
    return files_.emplace(normal_path(path), std::move(file)).second;
  }

  void remove(std::string_view path) { files_.erase(normal_path(path)); }

  // Null if there is no such file.
  const File* find(std::string_view path) const {
    if (files_.empty()) return nullptr;
    const auto found = files_.find(normal_path(path));
    return found == files_.end() ? nullptr : &found->second;
  }

  FileKind kind(std::string_view path) const {
    if (files_.empty()) return FileKind::missing;
    if (find(path)) return FileKind::regular;
    const std::string prefix = prefix_of(path);
    const auto first = files_.lower_bound(prefix);
    return first != files_.end() && first->first.starts_with(prefix) ? FileKind::folder
                                                                     : FileKind::missing;
  }

  // Merges the folder's visible items with `others`. Where names are equal, this tree's item wins.
  std::vector<FolderItem> list(std::string_view folder, std::vector<FolderItem> others = {}) const {
    std::vector<FolderItem> items;
    const std::string prefix = prefix_of(folder);
    for (auto at = files_.lower_bound(prefix); at != files_.end() && at->first.starts_with(prefix);
         ++at) {
      const std::size_t end = at->first.find('/', prefix.size());
      std::string name = at->first.substr(prefix.size(), end - prefix.size());
      if (name.empty() || name.starts_with('.')) continue;
      items.push_back(
          {std::move(name), end == std::string::npos ? FileKind::regular : FileKind::folder});
    }
    items.insert(items.end(), others.begin(), others.end());
    std::ranges::stable_sort(items, {}, &FolderItem::name);
    const auto same_name = [](const FolderItem& a, const FolderItem& b) {
      return a.name == b.name;
    };
    items.erase(std::unique(items.begin(), items.end(), same_name), items.end());
    return items;
  }

 private:
  static std::string prefix_of(std::string_view folder) {
    return join_path(normal_path(folder), "");
  }

  std::map<std::string, File> files_;
};

}  // namespace rulepack::compiler
