// The only interface through which the core reads. The host implements it on the disk, and games,
// editors and web pages in memory. Paths are UTF-8, and "-" is standard input.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/file_paths.h"

namespace rulepack::compiler {

// The largest size allowed for a kind of file.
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

// Implementations are thread-safe. A method throws Failure if the path cannot be read.
class Files {
 public:
  virtual ~Files() = default;

  virtual FileKind kind(std::string_view path) const = 0;
  // Sorted by name, without hidden items.
  virtual std::vector<FolderItem> list(std::string_view folder) const = 0;
  // Checks a file's size before reading it. A pipe is refused as soon as it passes the limit.
  virtual std::string read(std::string_view path, SizeLimit limit) const = 0;
  // Passes the file to `take` in pieces. An implementation that really streams has no size limit.
  virtual void stream(std::string_view path,
                      const std::function<void(std::string_view)>& take) const {
    take(read(path, {1024, "a file"}));
  }
  // That many bytes of a regular file from the offset on, or fewer at its end or after an error.
  virtual std::string read_part(std::string_view path, std::uint64_t offset,
                                std::size_t size) const {
    return peek(path, static_cast<std::size_t>(offset) + size)
        .erase(0, static_cast<std::size_t>(offset));
  }
  // The size and the first bytes of a regular file. Neither call counts as reading the file.
  virtual std::uintmax_t size(std::string_view path) const = 0;
  virtual std::string peek(std::string_view path, std::size_t size) const = 0;
  // A number that changes when the file's bytes or the folder's names do, as far as that can be
  // told without reading them. It is 0 for a missing path.
  virtual std::uint64_t version(std::string_view /*path*/) const { return 0; }
  // The absolute path. It supplies the name of a folder that was given as ".".
  virtual std::string absolute(std::string_view path) const { return normal_path(path); }

  // Whether two paths lead to the same file or folder once links are followed.
  virtual bool is_same(std::string_view a, std::string_view b) const {
    return absolute(a) == absolute(b);
  }
  // Whether the current user owns the file. If not, another user may have planted it.
  virtual bool is_users_own(std::string_view /*path*/) const { return true; }

  bool exists(std::string_view path) const { return kind(path) != FileKind::missing; }
  bool is_folder(std::string_view path) const { return kind(path) == FileKind::folder; }
};

}  // namespace rulepack::compiler
