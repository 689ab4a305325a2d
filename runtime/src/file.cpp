#include "file.h"

#include <algorithm>
#include <new>
#include <system_error>

#include "envelope.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace rulepack::detail {
namespace {

// Each system has its own File. A call that fails leaves the reason in last_error().
#ifdef _WIN32

std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

bool is_missing(const std::error_code& error) {
  return error.value() == ERROR_FILE_NOT_FOUND || error.value() == ERROR_PATH_NOT_FOUND;
}

class File {
 public:
  explicit File(const std::string& path) {
    std::wstring wide(path.size() + 1, L'\0');  // UTF-16 never takes more units than UTF-8.
    MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
    handle_ = CreateFileW(wide.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                          OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (handle_ != INVALID_HANDLE_VALUE) CloseHandle(handle_);
  }

  std::optional<std::uint64_t> size() const {
    LARGE_INTEGER size;
    if (handle_ == INVALID_HANDLE_VALUE || !GetFileSizeEx(handle_, &size)) return std::nullopt;
    return static_cast<std::uint64_t>(size.QuadPart);
  }

  std::shared_ptr<const void> map(std::size_t size) const {
    HANDLE mapping = CreateFileMappingW(handle_, nullptr, PAGE_READONLY, 0, 0, nullptr);
    if (!mapping) return nullptr;
    void* view = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    CloseHandle(mapping);  // The view keeps it alive.
    if (!view) return nullptr;
    return {view, [](void* start) { UnmapViewOfFile(start); }};
  }

  std::optional<std::size_t> read(char* into, std::size_t size) const {
    DWORD got = 0;
    if (!ReadFile(handle_, into, static_cast<DWORD>(size), &got, nullptr)) return std::nullopt;
    return got;
  }

 private:
  HANDLE handle_;
};

#else

std::error_code last_error() {
  return {errno, std::generic_category()};
}

bool is_missing(const std::error_code& error) {
  return error.value() == ENOENT;
}

class File {
 public:
  explicit File(const std::string& path)
      : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  std::optional<std::uint64_t> size() const {
    struct stat status {};
    if (descriptor_ < 0 || ::fstat(descriptor_, &status) != 0) return std::nullopt;
    return static_cast<std::uint64_t>(status.st_size);
  }

  std::shared_ptr<const void> map(std::size_t size) const {
    void* view = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (view == MAP_FAILED) return nullptr;
    return {view, [size](void* start) { ::munmap(start, size); }};
  }

  std::optional<std::size_t> read(char* into, std::size_t size) const {
    while (true) {
      const ssize_t got = ::read(descriptor_, into, size);
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR) return std::nullopt;
    }
  }

 private:
  int descriptor_;
};

#endif

std::shared_ptr<char> allocate(std::size_t size) {
  static constexpr std::align_val_t alignment{pack_alignment};
  return {static_cast<char*>(::operator new(size, alignment)),
          [](char* start) { ::operator delete(start, alignment); }};
}

}  // namespace

Result<FileBytes> load_file(const std::string& path, Access access, ErrorCode if_missing) {
  const auto failure = [&] {
    const std::error_code error = last_error();
    return Error{is_missing(error) ? if_missing : ErrorCode::cannot_read,
                 "cannot read " + path + ": " + error.message()};
  };
  const File file(path);
  const auto length = file.size();
  if (!length) return failure();
  if (*length > max_pack_size) return Error{ErrorCode::not_a_pack, "a pack is at most 1 GiB"};
  const auto size = static_cast<std::size_t>(*length);

  if (access == Access::map && size > 0) {  // No system maps an empty file.
    const auto view = file.map(size);
    if (!view) return failure();
    return FileBytes{view, {static_cast<const char*>(view.get()), size}};
  }
  const auto copy = allocate(size);
  std::size_t filled = 0;
  while (filled < size) {
    const auto got = file.read(copy.get() + filled, size - filled);
    if (!got) return failure();
    if (*got == 0) break;
    filled += *got;
  }
  return FileBytes{copy, {copy.get(), filled}};
}

FileBytes aligned_copy(std::string_view bytes) {
  const auto copy = allocate(bytes.size());
  std::copy(bytes.begin(), bytes.end(), copy.get());
  return {copy, {copy.get(), bytes.size()}};
}

}  // namespace rulepack::detail
