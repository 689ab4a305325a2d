// The one way in which the core reads anything. The host gives it the disk; a game, an editor or a
// web page gives it memory. Paths are UTF-8, and "-" is standard input.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/file_paths.h"

namespace rulepack::compiler {

// The most that a kind of file may hold.
struct SizeLimit {
  std::size_t mebibytes;
  std::string_view kind;  // "a YAML file"

  // Throws Failure if the size is over the limit.
  void enforce(std::string_view file, std::uintmax_t size) const;
};

// What a path leads to, after any symbolic links. A pipe or a device is special.
enum class FileKind { missing, regular, folder, special };

struct FolderItem {
  std::string name;
  FileKind kind;
  bool is_link = false;

  bool is_folder() const { return kind == FileKind::folder; }
};

// Any number of threads may use one at once. What cannot be read throws Failure.
class Files {
 public:
  virtual ~Files() = default;

  virtual FileKind kind(std::string_view path) const = 0;
  // Sorted by name, without hidden items.
  virtual std::vector<FolderItem> list(std::string_view folder) const = 0;
  // A file is refused by its size before any of it is read, and a stream as soon as it is too long.
  virtual std::string read(std::string_view path, SizeLimit limit) const = 0;
  // The same a piece at a time, with no limit.
  virtual void stream(std::string_view path,
                      const std::function<void(std::string_view)>& take) const {
    take(read(path, {1024, "a file"}));
  }
  // The size of a regular file, and a look at its first bytes, which does not count as reading it.
  virtual std::uintmax_t size(std::string_view path) const = 0;
  virtual std::string peek(std::string_view path, std::size_t size) const = 0;
  // The path from the root, by which a folder given as "." gets its name.
  virtual std::string absolute(std::string_view path) const { return normal_path(path); }

  // Whether two paths lead to one file or folder, by whatever links.
  virtual bool is_same(std::string_view a, std::string_view b) const {
    return absolute(a) == absolute(b);
  }
  // Otherwise another user of the machine may have put it there.
  virtual bool is_users_own(std::string_view /*path*/) const { return true; }

  bool exists(std::string_view path) const { return kind(path) != FileKind::missing; }
  bool is_folder(std::string_view path) const { return kind(path) == FileKind::folder; }
};

}  // namespace rulepack::compiler
