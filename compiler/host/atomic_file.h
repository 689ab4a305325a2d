// Writes that happen completely or not at all. Errors throw Failure.
#pragma once

#include <rulepack/compiler.h>

#include <span>
#include <string>
#include <string_view>

namespace rulepack::compiler {

// Whether a file must also survive a power cut. Syncing costs more than building a pack.
enum class Durability { cached, synced };

// Holds the bytes in a hidden file beside their destination until they are committed. Without a
// commit, the destination stays as it was.
class AtomicFile {
 public:
  AtomicFile(std::string path, std::string_view bytes, Durability durability = Durability::cached);
  // A folder that does not exist yet, with those files in and below it.
  AtomicFile(std::string folder, const FilesInMemory& files);
  AtomicFile(AtomicFile&& other) noexcept;
  ~AtomicFile();

  const std::string& path() const { return path_; }
  // The path of the hidden file.
  const std::string& temporary() const { return temporary_; }

  void commit();
  // Commits unless the destination exists, and returns whether it did. Processes may race safely.
  bool commit_if_new();

 private:
  void finish_commit();

  std::string path_;
  std::string temporary_;  // Empty once committed, and for a device.
  std::string direct_;     // The bytes for a device or pipe, which cannot be replaced by a rename.
  Durability durability_;
};

// Removes those files, and then commits the others. If a step fails, this puts back what the
// earlier steps changed. A process that is killed in between leaves each file either old or new.
void commit_together(std::span<AtomicFile> files, std::span<const std::string> to_remove = {});

// The descriptor that a path such as /dev/stdout or /dev/fd/3 leads to, or -1. Such a path must not
// be replaced by a rename, which would destroy a log that the shell is appending to.
int descriptor_named_by(const std::string& path);

// Removes a regular file, or the one that a symbolic link leads to, if it is there.
void remove_file(const std::string& path);

// Creates the folder and its parents. It is not an error if the folder exists.
void make_folder(const std::string& path, Durability durability = Durability::cached);

}  // namespace rulepack::compiler
