// Paths as text. Nothing here asks whether a file exists.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rulepack::compiler {

// Paths are UTF-8 in rulepack, and these two convert them for the system.
std::filesystem::path native_path(std::string_view path);
std::string utf8_path(const std::filesystem::path& path);

// WebAssembly has the paths of POSIX even on Windows, so this knows drives everywhere.
bool is_absolute_path(std::string_view path);
std::string join_path(std::string_view folder, std::string_view name);
// With "/" between its parts, and no "." or final slash: "./a//b/../c/" gives "a/c", and "." "".
std::string normal_path(std::string_view path);
// The parts after and before the last slash: "c.json" and "a/b" of "a/b/c.json".
std::string_view file_name(std::string_view path);
std::string_view folder_of(std::string_view path);
// In lower case and with its dot, or "".
std::string extension_of(std::string_view path);
// The file's name without its extension.
std::string_view stem_of(std::string_view path);
// What diagnostics call the file.
std::string display_name(std::string_view path);

}  // namespace rulepack::compiler
