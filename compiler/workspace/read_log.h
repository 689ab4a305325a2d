// Files that remember what was read from them, so that no output can overwrite an input.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "compiler/base/files.h"

namespace rulepack::compiler {

class ReadLog final : public Files {
 public:
  explicit ReadLog(const Files& files) : files_(files) {}

  // Sorted, and without standard input.
  std::vector<std::string> paths() const {
    const std::lock_guard lock(mutex_);
    return {paths_.begin(), paths_.end()};
  }

  std::vector<std::string> folders() const {
    const std::lock_guard lock(mutex_);
    return {folders_.begin(), folders_.end()};
  }

  // The paths that were looked for in vain. If one of them appears, the result may change.
  std::vector<std::string> missed() const {
    const std::lock_guard lock(mutex_);
    return {missed_.begin(), missed_.end()};
  }

  // Logs all that the other has logged.
  void add(const ReadLog& other) const {
    const std::scoped_lock lock(mutex_, other.mutex_);
    paths_.insert(other.paths_.begin(), other.paths_.end());
    folders_.insert(other.folders_.begin(), other.folders_.end());
    missed_.insert(other.missed_.begin(), other.missed_.end());
  }

  // Returns the paths of all three kinds, and starts the log afresh.
  std::set<std::string> take_all() const {
    const std::lock_guard lock(mutex_);
    paths_.merge(std::exchange(folders_, {}));
    paths_.merge(std::exchange(missed_, {}));
    return std::exchange(paths_, {});
  }

  FileKind kind(std::string_view path) const override {
    const FileKind kind = files_.kind(path);
    if (kind != FileKind::missing) return kind;
    const std::lock_guard lock(mutex_);
    missed_.emplace(path);
    return kind;
  }
  std::vector<FolderItem> list(std::string_view path) const override {
    std::vector<FolderItem> items = files_.list(path);
    const std::lock_guard lock(mutex_);
    folders_.emplace(path.empty() ? "." : path);
    return items;
  }
  std::uintmax_t size(std::string_view path) const override { return files_.size(path); }
  std::string peek(std::string_view path, std::size_t size) const override {
    return files_.peek(path, size);
  }
  std::string absolute(std::string_view path) const override { return files_.absolute(path); }

  bool is_same(std::string_view a, std::string_view b) const override {
    return files_.is_same(a, b);
  }
  bool is_users_own(std::string_view path) const override { return files_.is_users_own(path); }

  std::string read(std::string_view path, SizeLimit limit) const override {
    std::unique_lock lock(mutex_);
    if (path == "-") {
      // A stream gives its bytes once, and an operation may look at its baseline twice.
      if (!standard_input_) standard_input_ = files_.read(path, limit);
      return *standard_input_;
    }
    paths_.emplace(path);
    lock.unlock();
    return files_.read(path, limit);
  }

  void stream(std::string_view path,
              const std::function<void(std::string_view)>& take) const override {
    if (path != "-") note_read(path);
    files_.stream(path, take);
  }

  std::string read_part(std::string_view path, std::uint64_t offset,
                        std::size_t size) const override {
    note_read(path);
    return files_.read_part(path, offset, size);
  }

 private:
  void note_read(std::string_view path) const {
    const std::lock_guard lock(mutex_);
    paths_.emplace(path);
  }

  const Files& files_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> paths_;
  mutable std::set<std::string> folders_;
  mutable std::set<std::string> missed_;
  mutable std::optional<std::string> standard_input_;
};

}  // namespace rulepack::compiler
