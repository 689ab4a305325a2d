// Finds the files that look like part of a mod or baseline, so that none goes unread in silence.
#pragma once

#include <span>

#include "compiler/base/files.h"

namespace rulepack::compiler {

// Whether the author may have meant the file to be read, like "units.yaml" or "units.json.txt".
// False for an image, a README, a backup, a JSON Schema or another tool's settings.
bool looks_like_rules(const Files& files, const std::string& path);

// Whether a package manager or an archiver made the folder, so that nothing in it is a mod's.
bool is_tools_folder(std::string_view name);

// Every such file in and below the folder, in order. It does not follow links to folders.
std::vector<std::string> rules_below(const Files& files, const std::string& folder);

// Advice for a name such as "units.json.txt", whose ".txt" Windows hides. Otherwise "".
std::string renaming_advice(std::string_view path);

// The same, and also advice for a format that is not read, such as "units.ods". Such a file needs
// none if it has been exported to one that is, as "units.csv" among its `neighbours`.
std::string format_advice(std::string_view path, std::span<const FolderItem> neighbours);

// Whether the extension is another one for JSON or YAML, as .jsonc and .rul are.
bool is_text_by_another_name(const std::string& path);

// Whether a JSON file goes with pictures, as an atlas or a skeleton does.
bool describes_art(const Files& files, const std::string& path);

}  // namespace rulepack::compiler
