// Paths as text. Nothing here asks whether a file exists.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rulepack::compiler {

// Paths are UTF-8 in rulepack. These functions convert to and from the system's encoding.
std::filesystem::path native_path(std::string_view path);
std::string utf8_path(const std::filesystem::path& path);

// Recognizes "C:/" on every platform, because WebAssembly has POSIX paths even on Windows.
bool is_absolute_path(std::string_view path);
std::string join_path(std::string_view folder, std::string_view name);
// Turns "./a//b/../c/" into "a/c", and "." into "". The separator is always "/".
std::string normal_path(std::string_view path);
// "b/c.json" for "a/b/c.json" in the folder "a". A path outside the folder is only made normal.
std::string path_within(std::string_view folder, std::string_view path);

// The parts after and before the last slash: "c.json" and "a/b" of "a/b/c.json".
std::string_view file_name(std::string_view path);
std::string_view folder_of(std::string_view path);
// Returns ".json" for "a/B.JSON", and "" for a name without a dot.
std::string extension_of(std::string_view path);
// The file's name without its extension.
std::string_view stem_of(std::string_view path);
// Why a pack cannot hold a file at that path, as the end of a sentence, or "". A path that passes
// stays inside any folder that it is joined to, on every system.
std::string_view fault_in_packed_path(std::string_view path);

// The file's name in diagnostics: the path itself, or "<stdin>" for "-".
std::string display_name(std::string_view path);

}  // namespace rulepack::compiler
