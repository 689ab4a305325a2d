#include "compiler/host/disk.h"

#include <cerrno>
#include <cstdio>
#include <memory>

#include "compiler/base/report.h"

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace rulepack::compiler {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const {
    if (file != stdin) (void)std::fclose(file);
  }
};

std::unique_ptr<std::FILE, Closer> open_to_read(std::string_view path) {
  if (path == "-") return {stdin, {}};
#ifdef _WIN32
  return {_wfopen(native_path(path).c_str(), L"rb"), {}};
#else
  return {std::fopen(std::string(path).c_str(), "rb"), {}};
#endif
}

Failure unreadable(std::string_view path,
                   const std::error_code& error = {errno, std::generic_category()}) {
  return {codes::cannot_read, display_name(path), "cannot read it: " + error.message()};
}

class Disk final : public Files {
 public:
  FileKind kind(std::string_view path) const override {
    if (path == "-") return FileKind::special;
    std::error_code ignored;
    const fs::file_status status = fs::status(native_path(path), ignored);
    return fs::is_regular_file(status) ? FileKind::regular
           : fs::is_directory(status)  ? FileKind::folder
           : fs::exists(status)        ? FileKind::special
                                       : FileKind::missing;
  }

  std::vector<FolderItem> list(std::string_view folder) const override {
    std::vector<FolderItem> items;
    std::error_code error;
    for (fs::directory_iterator at(native_path(folder.empty() ? "." : folder), error), end;
         !error && at != end; at.increment(error)) {
      std::string name = utf8_path(at->path().filename());
      if (name.starts_with('.')) continue;
      // The listing already marks regular files, which saves a system call for each.
      std::error_code ignored;
      const FileKind found =
          at->is_regular_file(ignored) ? FileKind::regular : kind(utf8_path(at->path()));
      items.push_back({std::move(name), found, at->is_symlink(ignored)});
    }
    if (error) throw unreadable(folder, error);
    std::ranges::sort(items, {}, &FolderItem::name);
    return items;
  }

  std::string read(std::string_view path, SizeLimit limit) const override {
    const auto file = open_to_read(path);
    if (!file) throw unreadable(path);
    std::error_code no_size;
    const std::uintmax_t size = path == "-" ? 0 : fs::file_size(native_path(path), no_size);
    if (!no_size) limit.enforce(display_name(path), size);

    // Asking for one byte more than the size detects the end of the file in a single read.
    std::string bytes;
    std::size_t wanted = no_size || size == 0 ? 1 << 16 : static_cast<std::size_t>(size) + 1;
    for (bool more = true; more; wanted = 1 << 20) {
      const std::size_t filled = bytes.size();
      bytes.resize(filled + wanted);
      const std::size_t got = std::fread(&bytes[filled], 1, wanted, file.get());
      if (std::ferror(file.get())) throw unreadable(path);
      bytes.resize(filled + got);
      limit.enforce(display_name(path), bytes.size());
      more = got == wanted;
    }
    return bytes;
  }

  void stream(std::string_view path,
              const std::function<void(std::string_view)>& take) const override {
    const auto file = open_to_read(path);
    if (!file) throw unreadable(path);
    std::string piece(1 << 16, '\0');
    while (const std::size_t got = std::fread(piece.data(), 1, piece.size(), file.get()))
      take({piece.data(), got});
    if (std::ferror(file.get())) throw unreadable(path);
  }

  std::uintmax_t size(std::string_view path) const override {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(native_path(path), error);
    return error ? 0 : size;
  }

  std::uint64_t version(std::string_view path) const override {
    std::error_code error;
    const auto written = fs::last_write_time(native_path(path), error).time_since_epoch();
    return error ? 0 : static_cast<std::uint64_t>(written.count()) + size(path);
  }

  std::string read_part(std::string_view path, std::uint64_t offset,
                        std::size_t size) const override {
    const auto file = kind(path) == FileKind::regular ? open_to_read(path) : nullptr;
    if (!file || (offset > 0 && std::fseek(file.get(), static_cast<long>(offset), SEEK_SET) != 0))
      return "";
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
    return bytes;
  }

  std::string peek(std::string_view path, std::size_t size) const override {
    return read_part(path, 0, size);
  }

  std::string absolute(std::string_view path) const override {
    if (is_absolute_path(path)) return normal_path(path);
    std::error_code ignored;
    return normal_path(utf8_path(fs::absolute(native_path(path.empty() ? "." : path), ignored)));
  }

  bool is_same(std::string_view a, std::string_view b) const override {
    std::error_code ignored;
    return fs::equivalent(native_path(a), native_path(b), ignored);
  }

#ifndef _WIN32
  bool is_users_own(std::string_view path) const override {
    struct stat status {};
    return stat(std::string(path).c_str(), &status) == 0 && status.st_uid == geteuid();
  }
#endif
};

}  // namespace

const Files& disk() {
  static const Disk instance;
  return instance;
}

}  // namespace rulepack::compiler
