// Files in memory, optionally over other files, as an editor's unsaved text lies over the disk.
#pragma once

#include <rulepack/compiler.h>

#include "compiler/base/path_tree.h"

namespace rulepack::compiler {

class MemoryFiles final : public Files {
 public:
  // Both arguments are borrowed, and must outlive this object.
  explicit MemoryFiles(const FilesInMemory& files, const Files* behind = nullptr);
  explicit MemoryFiles(FilesInMemory&&, const Files* = nullptr) = delete;

  // These follow a change to the borrowed files. No other thread may be reading.
  void add(std::string_view path, std::string_view bytes) { tree_.add(path, bytes); }
  void remove(std::string_view path) { tree_.remove(path); }

  FileKind kind(std::string_view path) const override;
  std::vector<FolderItem> list(std::string_view folder) const override;
  std::string read(std::string_view path, SizeLimit limit) const override;
  void stream(std::string_view path,
              const std::function<void(std::string_view)>& take) const override;
  std::uintmax_t size(std::string_view path) const override;
  std::string read_part(std::string_view path, std::uint64_t offset,
                        std::size_t size) const override;
  std::string peek(std::string_view path, std::size_t size) const override;
  std::string absolute(std::string_view path) const override;
  bool is_users_own(std::string_view path) const override;

 private:
  PathTree<std::string_view> tree_;
  const Files* behind_;
};

}  // namespace rulepack::compiler
