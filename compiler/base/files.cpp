#include "compiler/base/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>

#include "compiler/base/report.h"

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

Failure unreadable(std::string_view path, const std::error_code& error) {
  return {codes::cannot_read, display_name(path), "cannot read it: " + error.message()};
}

}  // namespace

fs::path native_path(std::string_view path) {
#ifdef _WIN32
  const std::string valid = with_invalid_utf8_replaced(path);
  return std::u8string(valid.begin(), valid.end());
#else
  return path;
#endif
}

std::string utf8_path(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string join_path(std::string_view folder, std::string_view name) {
  const bool needs_slash = !folder.empty() && folder.back() != '/';
  return compose("{}{}{}", folder, needs_slash ? "/" : "", name);
}

std::string base_name(std::string_view path) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(native_path(path), ignored).lexically_normal();
  return utf8_path(whole.has_filename() ? whole.filename() : whole.parent_path().filename());
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot != npos && path[dot] == '.' ? folded(path.substr(dot)) : "";
}

std::string display_name(std::string_view path) {
  return std::string(path == "-" ? "<stdin>" : path);
}

bool path_exists(std::string_view path) {
  std::error_code ignored;
  return fs::exists(native_path(path), ignored);
}

bool is_folder(std::string_view path) {
  std::error_code ignored;
  return fs::is_directory(native_path(path), ignored);
}

bool is_same_file(std::string_view a, std::string_view b) {
  std::error_code ignored;
  return fs::equivalent(native_path(a), native_path(b), ignored);
}

std::vector<FolderItem> list_folder(std::string_view folder) {
  std::vector<FolderItem> items;
  std::error_code error;
  for (fs::directory_iterator at(native_path(folder), error), end; !error && at != end;
       at.increment(error)) {
    std::string name = utf8_path(at->path().filename());
    std::error_code ignored;
    if (!name.starts_with('.')) items.push_back({std::move(name), at->is_directory(ignored)});
  }
  if (error) throw unreadable(folder, error);
  std::ranges::sort(items, {}, &FolderItem::name);
  return items;
}

void SizeLimit::enforce(std::string_view file, std::uintmax_t size) const {
  if (size <= mebibytes << 20) return;
  const std::string figure =
      mebibytes % 1024 == 0 ? compose("{} GiB", mebibytes / 1024) : compose("{} MiB", mebibytes);
  throw Failure(codes::too_large, file,
                compose("it is too large: {} may be {} at most", kind, figure));
}

std::string read_file(std::string_view path, SizeLimit limit) {
  const auto file = open_to_read(path);
  if (!file) throw unreadable(path, {errno, std::generic_category()});
  std::error_code no_size;
  const std::uintmax_t size = path == "-" ? 0 : fs::file_size(native_path(path), no_size);
  if (!no_size) limit.enforce(display_name(path), size);

  // One byte more than the size shows the end of the file in a single read.
  std::string bytes;
  std::size_t wanted = no_size || size == 0 ? 1 << 16 : static_cast<std::size_t>(size) + 1;
  for (bool more = true; more; wanted = 1 << 20) {
    const std::size_t filled = bytes.size();
    bytes.resize(filled + wanted);
    const std::size_t got = std::fread(&bytes[filled], 1, wanted, file.get());
    if (std::ferror(file.get())) throw unreadable(path, {errno, std::generic_category()});
    bytes.resize(filled + got);
    limit.enforce(display_name(path), bytes.size());
    more = got == wanted;
  }
  return bytes;
}

std::string peek_file(std::string_view path, std::size_t size) {
  std::error_code ignored;
  if (path == "-" || !fs::is_regular_file(native_path(path), ignored)) return {};
  const auto file = open_to_read(path);
  std::string bytes(size, '\0');
  bytes.resize(file ? std::fread(bytes.data(), 1, size, file.get()) : 0);
  return bytes;
}

}  // namespace rulepack::compiler
