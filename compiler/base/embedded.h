// Files that the build compiles into the library, so that the program works from any folder.
#pragma once

#include <span>
#include <string_view>

namespace rulepack::compiler {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;  // Aligned to 16.
};

// Sorted by name. Defined by tools/cmake/embed.cmake.
std::span<const EmbeddedFile> embedded_files();

// Returns the file's bytes, or "" if there is no such file.
inline std::string_view embedded(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) return file.bytes;
  }
  return {};
}

}  // namespace rulepack::compiler
