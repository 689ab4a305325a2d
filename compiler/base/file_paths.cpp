#include "compiler/base/file_paths.h"

#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view slashes =
    std::filesystem::path::preferred_separator == '/' ? "/" : "/\\";

}  // namespace

std::filesystem::path native_path(std::string_view path) {
#ifdef _WIN32
  std::string valid = with_invalid_utf8_replaced(path);
  // After the prefix for long paths, Windows does not take "/" for a separator.
  if (valid.starts_with(R"(\\?\)")) std::ranges::replace(valid, '/', '\\');
  return std::u8string(valid.begin(), valid.end());
#else
  return path;
#endif
}

std::string utf8_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

bool is_absolute_path(std::string_view path) {
  return native_path(path).is_absolute() ||
         (path.size() > 2 && is_letter(path[0]) && is_one_of(path.substr(1, 2), {":/", ":\\"}));
}

std::string join_path(std::string_view folder, std::string_view name) {
  const bool needs_slash = !folder.empty() && slashes.find(folder.back()) == npos;
  return formatted("{}{}{}", folder, needs_slash ? "/" : "", name);
}

std::string normal_path(std::string_view path) {
  const std::u8string text = native_path(path).lexically_normal().generic_u8string();
  std::string normal(text.begin(), text.end());
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  return normal == "." ? "" : normal;
}

std::string path_within(std::string_view folder, std::string_view path) {
  const std::string prefix = join_path(normal_path(folder), "");
  const std::string normal = normal_path(path);
  return normal.starts_with(prefix) ? normal.substr(prefix.size()) : normal;
}

std::string_view file_name(std::string_view path) {
  return path.substr(path.find_last_of(slashes) + 1);
}

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.find_last_of(slashes);
  return slash == npos ? "" : path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

std::string extension_of(std::string_view path) {
  return folded(file_name(path).substr(stem_of(path).size()));
}

std::string_view fault_in_packed_path(std::string_view path) {
  if (contains(path, "\\")) return "has a backslash; write / between its parts";
  if (path.starts_with('/') || is_absolute_path(path))
    return "is absolute; write it from the top of the mod's folder";
  if (path.size() > 1000) return "has more than 1,000 bytes";
  if (find_invalid_utf8(path) != npos) return "is not UTF-8; rename the file";
  if (has_controls(path) || contains(path, ":"))
    return "has a colon or a control character, which not every system allows in a name";
  for (const std::string_view step : split(path, "/")) {
    if (step == "..") return "has .. in it, and so could lead outside the mod's folder";
    if (step.empty() || step == ".")
      return "has an empty part, or one that is only a dot; leave that out";
    if (step.starts_with('.')) return "is hidden, and hidden files are never packed";
  }
  return "";
}

std::string display_name(std::string_view path) {
  return std::string(path == "-" ? "<stdin>" : path);
}

}  // namespace rulepack::compiler
