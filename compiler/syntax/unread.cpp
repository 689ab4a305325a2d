#include "compiler/syntax/unread.h"

#include "compiler/base/report.h"
#include "compiler/model/schema.h"
#include "compiler/syntax/formats.h"

namespace rulepack::compiler {
namespace {

bool has_hidden_extension(std::string_view path) {
  return format_of(stem_of(path)) &&
         !is_one_of(extension_of(path), {".bak", ".orig", ".old", ".swp", ".tmp", ".meta",
                                         ".import", ".md", ".rulepack", ".png", ".sig", ".sha256"});
}

bool is_tools_name(std::string_view name) {
  return name.ends_with(".schema.json") ||
         is_one_of(name,
                   {"rulepack.yaml", "manifest.json", "package.json", "package-lock.json",
                    "tsconfig.json", "renovate.json", "crowdin.yml", "_config.yml", "mkdocs.yml"});
}

void append_rules_below(const Files& files, const std::string& folder, int depth,
                        std::vector<std::string>& found) {
  constexpr int deepest = 32;
  for (const FolderItem& item : files.list(folder)) {
    const std::string path = join_path(folder, item.name);
    if (!item.is_folder()) {
      if (looks_like_rules(files, path)) found.push_back(path);
    } else if (!item.is_link && depth < deepest && !is_tools_folder(item.name)) {
      // A folder that cannot be opened is no reason to fail: nothing in it was asked for.
      Report().attempt([&] { append_rules_below(files, path, depth + 1, found); });
    }
  }
}

}  // namespace

bool looks_like_rules(const Files& files, const std::string& path) {
  const std::string name = folded(file_name(path));
  if (!format_of(name) && !has_hidden_extension(name)) return false;
  if (name.starts_with("~$")) return false;
  const bool is_a_tools = is_tools_name(name);
  if (!is_a_tools && !contains(name, "schema")) return true;
  // Whatever its name, a file whose first lines look like a mod's header counts as rules.
  const std::string start = files.peek(path, 400);
  if (contains(start, "json-schema.org/")) return false;
  return !is_a_tools || contains(start, mod_format_marker) ||
         (name == "rulepack.yaml" && contains(start, "name:"));
}

bool is_tools_folder(std::string_view name) {
  return is_one_of(name, {"node_modules", "__MACOSX"});
}

std::vector<std::string> rules_below(const Files& files, const std::string& folder) {
  std::vector<std::string> found;
  append_rules_below(files, folder, 0, found);
  return found;
}

std::string renaming_advice(std::string_view path) {
  if (format_of(path) || !has_hidden_extension(path)) return "";
  return formatted("its name ends in {}; rename it to {}", extension_of(path), stem_of(path));
}

std::string format_advice(std::string_view path, std::span<const FolderItem> neighbours) {
  const std::string extension = extension_of(path);
  const std::string_view stem = stem_of(path);
  std::string advice;
  if (is_one_of(extension, {".ods", ".fods", ".xls", ".xlsb", ".numbers"}))
    advice = "save it as .xlsx";
  if (is_one_of(extension, {".json5", ".jsonc"}))
    advice = "rename it to .json, which may have comments";
  if (extension == ".rul") advice = "if it is YAML, rename it to .yaml";
  if (stem.starts_with("~$") || is_tools_name(folded(stem) + ".json")) return "";
  if (advice.empty()) return renaming_advice(path);
  const bool is_exported = std::ranges::any_of(file_formats(), [&](const FileFormat& format) {
    return std::ranges::binary_search(neighbours, formatted("{}{}", stem, format.extension), {},
                                      &FolderItem::name);
  });
  return is_exported ? "" : formatted("rulepack reads no {} files; {}", extension, advice);
}

bool is_text_by_another_name(const std::string& path) {
  return is_one_of(extension_of(path), {".json5", ".jsonc", ".rul"});
}

bool describes_art(const Files& files, const std::string& path) {
  if (extension_of(path) != ".json") return false;
  const std::string start = files.peek(path, 100);
  const std::vector<std::string_view> pieces = split(start, "\"");
  return (pieces.size() > 2 && is_one_of(pieces[1], {"frames", "textures", "skeleton", "atlas"})) ||
         is_one_of(folded(file_name(folder_of(path))),
                   {"art", "gfx", "images", "sprites", "textures"});
}

}  // namespace rulepack::compiler
