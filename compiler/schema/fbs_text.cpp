#include "compiler/schema/fbs_text.h"

#include "compiler/base/embedded.h"

namespace rulepack::compiler {
namespace {

constexpr SizeLimit fbs_limit{8, "a schema"};
constexpr int deepest_include = 500;

// Takes the next word, quoted text or symbol off the front, past blanks and comments.
std::string_view take_token(std::string_view& text) {
  while (!text.empty()) {
    const char first = text.front();
    if (is_blank(first)) {
      take_prefix(text, 1);
    } else if (text.starts_with("//")) {
      take_prefix(text, text.find('\n'));
    } else if (text.starts_with("/*")) {
      take_prefix(text, std::min(text.find("*/", 2), text.size()) + 2);
    } else if (first == '"' || first == '\'') {
      std::size_t end = 1;
      while (end < text.size() && text[end] != first) end += text[end] == '\\' ? 2U : 1U;
      return take_prefix(text, end + 1);
    } else {
      const auto end = std::ranges::find_if_not(text, is_name_character);
      return take_prefix(text,
                         std::max<std::size_t>(static_cast<std::size_t>(end - text.begin()), 1));
    }
  }
  return text;
}

// Takes `= "text"` or `= []` off the front, if it is there. The default of a string or a vector is
// never stored, but supplied by the game's generated code. FlatBuffers' parser takes such a default
// only for languages that lack other features, so it is hidden from the parser.
bool take_reference_default(std::string_view& text) {
  std::string_view rest = text;
  if (take_token(rest) != "=") return false;
  const std::string_view value = take_token(rest);
  if (!value.starts_with('"') && !(value == "[" && take_token(rest) == "]")) return false;
  text = rest;
  return true;
}

// Replaces a range with spaces, so that later lines and columns do not move.
void blank_out(std::string& text, std::size_t start, std::size_t end) {
  for (std::size_t at = start; at < end; ++at) {
    if (text[at] != '\n') text[at] = ' ';
  }
}

}  // namespace

FbsText::FbsText(const Files& files, const std::string& path,
                 std::span<const std::string> include_folders)
    : files_(files),
      folders_(include_folders.begin(), include_folders.end()),
      seen_{files.absolute(path)} {
  folders_.emplace_back(folder_of(path));
  folders_.emplace_back();
  append(path, files.read(path, fbs_limit), 0);
}

void FbsText::append(const std::string& path, std::string text, int depth) {
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  const auto file = std::make_shared<const SourceFile>(path, text);
  std::string_view rest = file->text();
  const auto offset_of = [&](std::string_view part) {
    return static_cast<std::size_t>(part.data() - file->text().data());
  };
  int braces = 0;
  for (std::string_view word = take_token(rest); !word.empty(); word = take_token(rest)) {
    braces += word == "{" ? 1 : word == "}" ? -1 : 0;
    if (braces > 0 && is_one_of(word, {"string", "]"})) {
      const std::size_t start = offset_of(rest);
      if (take_reference_default(rest)) blank_out(text, start, offset_of(rest));
    }
    // flatc takes root_type, file_identifier and file_extension only from the top file.
    const bool is_ours =
        is_one_of(word, {"include", "native_include"}) ||
        (depth > 0 && is_one_of(word, {"root_type", "file_identifier", "file_extension"}));
    if (braces != 0 || !is_ours) continue;
    std::string_view statement = rest;
    const std::string_view name = take_token(statement);
    std::string_view last = take_token(statement);
    while (last == "." && !take_token(statement).empty()) last = take_token(statement);
    if (last != ";") continue;  // The parser will report the malformed statement.
    if (word == "include" && name.size() >= 2)
      include(name.substr(1, name.size() - 2), place_in(*file, offset_of(name), name.size()),
              depth);
    blank_out(text, offset_of(word), offset_of(last) + 1);
    rest = statement;
  }
  if (!text_.empty()) text_ += "\nnamespace;\n";  // Each file starts outside any namespace.
  starts_.push_back(text_.size());
  sources_.push_back(file);
  text_ += text;
}

void FbsText::include(std::string_view name, Place place, int depth) {
  if (depth == deepest_include)
    throw Failure(codes::too_deep, place, formatted("includes may nest at most {} deep", depth));
  std::vector<std::string_view> folders{folder_of(place.file->name())};
  folders.insert(folders.end(), folders_.begin(), folders_.end());
  for (const std::string_view folder : folders) {
    const std::string path = name.starts_with('/') ? std::string(name) : join_path(folder, name);
    if (files_.kind(path) != FileKind::regular) continue;
    if (seen_.insert(files_.absolute(path)).second)
      append(path, files_.read(path, fbs_limit), depth + 1);
    return;
  }
  if (file_name(name) != "attributes.fbs")
    throw Failure(codes::bad_schema, place,
                  formatted("there is no file {} to include", in_quotes(name)));
  if (seen_.insert("").second)
    append("attributes.fbs", std::string(embedded("attributes.fbs")), depth + 1);
}

Place FbsText::place_at(std::size_t line, std::size_t column) const {
  std::size_t offset = 0;
  for (std::size_t i = 1; i < line && offset < text_.size(); ++i)
    offset = std::min(text_.find('\n', offset), text_.size()) + 1;
  const auto index =
      static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
  return place_in(*sources_[index], offset - starts_[index] + std::max<std::size_t>(column, 1) - 1);
}

}  // namespace rulepack::compiler
