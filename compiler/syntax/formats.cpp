#include "compiler/syntax/formats.h"

#include "compiler/syntax/reader.h"
#include "compiler/syntax/sheets.h"

namespace rulepack::compiler {
namespace {

std::vector<Source> read_text(const std::string& path, std::string bytes, Report& report) {
  auto source = read_source(path, std::move(bytes), report);
  return source ? std::vector{std::move(*source)} : std::vector<Source>();
}

constexpr std::array<FileFormat, 7> format_table{{
    {".json", Syntax::json, json_limit, read_text},
    {".yaml", Syntax::yaml, yaml_limit, read_text},
    {".yml", Syntax::yaml, yaml_limit, read_text},
    {".csv", Syntax::sheet, sheet_limit, read_csv},
    {".tsv", Syntax::sheet, sheet_limit, read_csv},
    {".xlsx", Syntax::sheet, sheet_limit, read_xlsx},
    {".xlsm", Syntax::sheet, sheet_limit, read_xlsx},
}};

}  // namespace

std::span<const FileFormat> file_formats() {
  return format_table;
}

const FileFormat* format_of(std::string_view path) {
  const auto* found = std::ranges::find(format_table, extension_of(path), &FileFormat::extension);
  return found == format_table.end() ? nullptr : found;
}

bool is_sheet_name(std::string_view path) {
  const FileFormat* format = format_of(path);
  return format && format->syntax == Syntax::sheet;
}

std::optional<Syntax> syntax_of_name(std::string_view path) {
  const FileFormat* format = format_of(path);
  return format && format->syntax != Syntax::sheet ? std::optional(format->syntax) : std::nullopt;
}

SizeLimit limit_for(std::string_view path) {
  const FileFormat* format = format_of(path);
  return format ? format->limit : json_limit;
}

std::vector<Source> read_file(const std::string& path, std::string bytes, Report& report) {
  const FileFormat* format = format_of(path);
  return (format ? format->read : read_text)(path, std::move(bytes), report);
}

bool is_main_name(std::string_view path) {
  return folded(stem_of(path)) == "mod" && syntax_of_name(path);
}

}  // namespace rulepack::compiler
