// The kinds of file that rules are read from.
#pragma once

#include <span>

#include "compiler/base/files.h"
#include "compiler/base/report.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

inline constexpr SizeLimit json_limit{64, "a JSON file"};
inline constexpr SizeLimit baseline_limit{256, "a baseline in JSON"};
inline constexpr SizeLimit sheet_limit{64, "a spreadsheet"};
inline constexpr SizeLimit yaml_limit{8, "a YAML file"};

struct FileFormat {
  std::string_view extension;  // In lower case, with its dot.
  Syntax syntax;
  SizeLimit limit;
  // Returns one source for the file or for each worksheet, and none if the file is unreadable. It
  // reports errors in the text, and throws Failure for a damaged container.
  std::vector<Source> (*read)(const std::string& path, std::string bytes, Report& report);
};

std::span<const FileFormat> file_formats();
// The format that the file's extension names, or null.
const FileFormat* format_of(std::string_view path);

bool is_sheet_name(std::string_view path);
// Whether a game is given by its schema, rather than as the name of a built-in game.
inline bool is_schema_name(std::string_view path) {
  return extension_of(path) == ".fbs";
}
// JSON or YAML, if the extension says so. Nothing for a sheet or an unknown extension.
std::optional<Syntax> syntax_of_name(std::string_view path);
// A file with an unknown extension is read as text, and has the limit of JSON.
SizeLimit limit_for(std::string_view path);
std::vector<Source> read_file(const std::string& path, std::string bytes, Report& report);

// Whether the name is that of a mod's first file, as mod.yaml is.
bool is_main_name(std::string_view path);

}  // namespace rulepack::compiler
