// Reading from the file system. Paths are UTF-8, and "-" is standard input. Faults throw Failure.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rulepack::compiler {

std::filesystem::path native_path(std::string_view path);
std::string utf8_path(const std::filesystem::path& path);

std::string join_path(std::string_view folder, std::string_view name);
// The last part of the path, even if it is written as "." or with a final slash.
std::string base_name(std::string_view path);
// In lower case and with its dot, or "".
std::string extension_of(std::string_view path);
// What diagnostics call the file.
std::string display_name(std::string_view path);

bool path_exists(std::string_view path);
bool is_folder(std::string_view path);
bool is_same_file(std::string_view a, std::string_view b);

struct FolderItem {
  std::string name;
  bool is_folder;
};

// Sorted by name, without hidden items.
std::vector<FolderItem> list_folder(std::string_view folder);

// The most that a kind of file may hold.
struct SizeLimit {
  std::size_t mebibytes;
  std::string_view kind;  // "a YAML file"

  void enforce(std::string_view file, std::uintmax_t size) const;
};

// A file is refused by its size before any of it is read, and a stream as soon as it is too long.
std::string read_file(std::string_view path, SizeLimit limit);
// The first bytes of a regular file, or nothing.
std::string peek_file(std::string_view path, std::size_t size);

}  // namespace rulepack::compiler
