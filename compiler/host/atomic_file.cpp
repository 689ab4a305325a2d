#include "compiler/host/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <utility>

#include "compiler/base/report.h"
#include "compiler/host/disk.h"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace rulepack::compiler {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

#ifdef _WIN32

int open_to_write(const std::string& path, int flags) {
  return _wopen(native_path(path).c_str(), O_WRONLY | O_BINARY | flags, S_IREAD | S_IWRITE);
}

int sync_file(int descriptor) {
  return _commit(descriptor);
}

void sync_folder_of(const std::string& /*path*/) {}  // MOVEFILE_WRITE_THROUGH does this.

std::error_code move_file(const std::string& from, const std::string& to, bool replace) {
  const DWORD flags = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
  if (MoveFileExW(native_path(from).c_str(), native_path(to).c_str(), flags)) return {};
  const DWORD error = GetLastError();
  if (error == ERROR_ALREADY_EXISTS) return std::make_error_code(std::errc::file_exists);
  return {static_cast<int>(error), std::system_category()};
}

#else

int open_to_write(const std::string& path, int flags) {
  return ::open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
}

int sync_file(int descriptor) {
#ifdef F_FULLFSYNC  // On macOS, fsync leaves the bytes in the drive's cache.
  if (::fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
  // Some file systems do not support fsync, which is not an error.
  return ::fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : -1;
}

// A new name is durable only once its folder is synced. Not every file system supports that.
void sync_folder_of(const std::string& path) {
  const int folder = ::open((native_path(path).parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  ::fsync(folder);
  ::close(folder);
}

std::error_code move_file(const std::string& from, const std::string& to, bool replace) {
  if (!replace) {
    // Unlike rename, link refuses to replace. Without hard links, check first and then rename.
    if (::link(from.c_str(), to.c_str()) == 0) {
      ::unlink(from.c_str());
      return {};
    }
    if (errno == EEXIST || disk().exists(to)) return std::make_error_code(std::errc::file_exists);
  }
  return ::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : last_error();
}

#endif

Failure unwritable(const std::string& path, const std::error_code& error) {
  return {codes::cannot_write, path, "cannot write it: " + error.message()};
}

std::error_code write_and_close(int descriptor, std::string_view bytes, Durability durability) {
  std::error_code error;
  while (!bytes.empty() && !error) {
    const auto size = static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 1 << 30));
    const auto written = ::write(descriptor, bytes.data(), size);
    if (written >= 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    if (written < 0 && errno != EINTR) error = last_error();
  }
  if (!error && durability == Durability::synced && sync_file(descriptor) != 0)
    error = last_error();
  if (::close(descriptor) != 0 && !error) error = last_error();
  return error;
}

std::string temporary_name(const std::string& path) {
  static std::atomic<unsigned> count = 0;
  return join_path(folder_of(path), formatted(".rulepack-{}-{}.tmp", ::getpid(), ++count));
}

bool names_descriptor(std::string_view path) {
  const std::string_view folder = folder_of(path);
  return folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
}

// Follows symbolic links, even to a file that does not exist yet, but stops at a descriptor.
std::string target_of(std::string path) {
  constexpr int most_links = 40;
  for (int links = 0; !names_descriptor(path); ++links) {
    std::error_code no_link;
    const fs::path target = fs::read_symlink(native_path(path), no_link);
    if (no_link) break;
    if (links == most_links)
      throw unwritable(path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
    path = utf8_path(native_path(folder_of(path)) / target);
  }
  return path;
}

void discard(const std::string& temporary) {
  std::error_code ignored;
  fs::remove_all(native_path(temporary), ignored);
}

}  // namespace

AtomicFile::AtomicFile(std::string path, std::string_view bytes, Durability durability)
    : path_(target_of(std::move(path))), durability_(durability) {
  std::error_code error;
  const fs::file_status old = fs::status(native_path(path_), error);
  if (fs::is_directory(old))
    throw unwritable(path_, std::make_error_code(std::errc::is_a_directory));
  if (fs::is_other(old) || names_descriptor(path_)) {
    direct_ = bytes;
    return;
  }

  int descriptor = -1;
  do {  // A killed process with the same pid may have left a file of this name.
    temporary_ = temporary_name(path_);
    descriptor = open_to_write(temporary_, O_CREAT | O_EXCL);
  } while (descriptor < 0 && errno == EEXIST);
  if (descriptor < 0) throw unwritable(path_, last_error());
  if (fs::is_regular_file(old)) fs::permissions(native_path(temporary_), old.permissions(), error);
  if ((error = write_and_close(descriptor, bytes, durability))) {
    discard(temporary_);
    throw unwritable(path_, error);
  }
}

AtomicFile::AtomicFile(std::string folder, const FilesInMemory& files)
    : path_(std::move(folder)), durability_(Durability::cached) {
  std::error_code error;
  do {
    temporary_ = temporary_name(path_);
  } while (!fs::create_directory(native_path(temporary_), error) && !error);
  if (error) throw unwritable(path_, error);
  for (const auto& [name, bytes] : files) {
    const std::string path = join_path(temporary_, name);
    fs::create_directories(native_path(folder_of(path)), error);
    const int descriptor = open_to_write(path, O_CREAT | O_EXCL);
    if ((error = descriptor < 0 ? last_error() : write_and_close(descriptor, bytes, durability_))) {
      discard(temporary_);
      throw unwritable(join_path(path_, name), error);
    }
  }
}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept
    : path_(std::move(other.path_)),
      temporary_(std::exchange(other.temporary_, {})),
      direct_(std::move(other.direct_)),
      durability_(other.durability_) {}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) discard(temporary_);
}

void AtomicFile::commit() {
  if (temporary_.empty()) {
    const int named = descriptor_named_by(path_);
    const int descriptor = named >= 0 ? ::dup(named) : open_to_write(path_, 0);
    const auto error =
        descriptor < 0 ? last_error() : write_and_close(descriptor, direct_, Durability::cached);
    if (error && error != std::errc::broken_pipe) throw unwritable(path_, error);
    return;
  }
  if (const auto error = move_file(temporary_, path_, true)) throw unwritable(path_, error);
  finish_commit();
}

bool AtomicFile::commit_if_new() {
  if (temporary_.empty()) return false;
  const auto error = move_file(temporary_, path_, false);
  if (error == std::errc::file_exists) return false;
  if (error) throw unwritable(path_, error);
  finish_commit();
  return true;
}

void AtomicFile::finish_commit() {
  temporary_.clear();
  if (durability_ == Durability::synced) sync_folder_of(path_);
}

void commit_together(std::span<AtomicFile> files, std::span<const std::string> to_remove) {
  // What each step takes away is set aside first, since there may be no room to write it later.
  std::vector<std::string> paths(to_remove.begin(), to_remove.end());
  for (const AtomicFile& file : files) paths.push_back(file.path());
  std::vector<std::optional<AtomicFile>> backups(paths.size());
  for (std::size_t step = 0; step < paths.size(); ++step) {
    if (disk().exists(paths[step]))
      backups[step].emplace(paths[step], disk().read(paths[step], {1024, "a file"}));
  }
  std::size_t done = 0;
  try {
    for (; done < to_remove.size(); ++done) {
      if (std::error_code error; !fs::remove(native_path(paths[done]), error) && error)
        throw unwritable(paths[done], error);
    }
    for (; done < paths.size(); ++done) files[done - to_remove.size()].commit();
  } catch (const Failure&) {
    while (done-- > 0) {
      std::optional<AtomicFile>& backup = backups[done];
      Report().attempt([&] { backup ? backup->commit() : discard(paths[done]); });
    }
    throw;
  }
}

int descriptor_named_by(const std::string& path) {
  const std::string target = target_of(path);
  int descriptor = -1;
  if (const std::string_view name = file_name(target); names_descriptor(target))
    std::from_chars(name.data(), name.data() + name.size(), descriptor);
  return descriptor;
}

void remove_file(const std::string& path) {
  const std::string target = target_of(path);
  std::error_code error;
  if (disk().kind(target) == FileKind::regular && !names_descriptor(target))
    fs::remove(native_path(target), error);
  if (error) throw unwritable(path, error);
}

void make_folder(const std::string& path, Durability durability) {
  std::error_code error;
  const bool made = fs::create_directories(native_path(path), error);
  if (error && !disk().is_folder(path)) throw unwritable(path, error);
  if (made && durability == Durability::synced) sync_folder_of(path);
}

}  // namespace rulepack::compiler
