// FlatBuffers' own parser reads the .fbs. This finds its includes and gives each fault a place.
#include <flatbuffers/idl.h>
#include <flatbuffers/util.h>

#include <charconv>
#include <mutex>

#include "compiler/base/embedded.h"
#include "compiler/base/files.h"
#include "compiler/schema/schema_reader.h"

namespace rulepack::compiler {
namespace {

constexpr SizeLimit fbs_limit{8, "a schema"};

// The parser reaches files only through two global hooks. They are ours for one parse at a time,
// to serve the built-in attributes.fbs, to open UTF-8 paths on Windows, and to keep what was read.
class Includes {
 public:
  Includes()
      : lock_(turn),
        old_load_(flatbuffers::SetLoadFileFunction(load)),
        old_exists_(flatbuffers::SetFileExistsFunction(exists)) {
    current = this;
  }
  Includes(const Includes&) = delete;
  Includes& operator=(const Includes&) = delete;
  ~Includes() {
    flatbuffers::SetLoadFileFunction(old_load_);
    flatbuffers::SetFileExistsFunction(old_exists_);
  }

  const SourceFile& read(const std::string& path) {
    for (const auto& file : files) {
      if (file->name() == path) return *file;
    }
    std::string text =
        is_built_in(path) ? std::string(embedded("attributes.fbs")) : read_file(path, fbs_limit);
    if (text.starts_with("\uFEFF")) text.erase(0, 3);
    return *files.emplace_back(std::make_shared<SourceFile>(path, std::move(text)));
  }

  SourceFiles files;

 private:
  static bool is_built_in(const std::string& path) {
    return base_name(path) == "attributes.fbs" && !path_exists(path);
  }

  static bool exists(const char* path) { return path_exists(path) || is_built_in(path); }

  static bool load(const char* path, bool /*binary*/, std::string* text) {
    try {
      *text = current->read(path).text();
      return true;
    } catch (const Failure&) {
      return false;  // The parser says which include it was.
    }
  }

  static inline std::mutex turn;
  static inline Includes* current = nullptr;
  std::lock_guard<std::mutex> lock_;
  flatbuffers::LoadFileFunction old_load_;
  flatbuffers::FileExistsFunction old_exists_;
};

bool is_name_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_';
}

// The next whole word outside a comment that `fits` the text before and after it, or npos.
template <typename Fits>
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from, Fits fits) {
  for (std::size_t at = text.find(word, from); at != npos; at = text.find(word, at + 1)) {
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + word.size());
    const bool whole = (before.empty() || !is_name_character(before.back())) &&
                       (after.empty() || !is_name_character(after.front()));
    const bool in_comment = contains(before.substr(before.rfind('\n') + 1), "//");
    if (whole && !in_comment && fits(trimmed(before), trimmed(after))) return at;
  }
  return npos;
}

// The parser keeps no places, so the declaration is looked up by its names.
Place place_of(const SchemaFault& fault, const SourceFiles& files) {
  using Text = std::string_view;
  for (const auto& file : files) {
    const Text text = file->text();
    std::size_t at = find_word(text, fault.table, 0, [](Text before, Text) {
      return before.ends_with("table") || before.ends_with("struct");
    });
    if (fault.table.empty() || at == npos) continue;
    Place place = place_in(*file, at, fault.table.size());
    if (!fault.field.empty()) {
      at = find_word(text, fault.field, at, [](Text before, Text after) {
        return after.starts_with(':') && !before.ends_with('(') && !before.ends_with(',');
      });
      if (at == npos) return place;
      place = place_in(*file, at, fault.field.size());
    }
    if (fault.attribute.empty()) return place;
    at =
        find_word(text.substr(0, text.find_first_of(";{", at)), fault.attribute, at,
                  [](Text before, Text) { return before.ends_with('(') || before.ends_with(','); });
    return at == npos ? place : place_in(*file, at, fault.attribute.size());
  }
  return place_in(*files.front(), 0, 0);
}

// The parser's message reads "FILE:LINE: COLUMN: error: TEXT", or "FILE(LINE, COLUMN)..." on
// Windows.
void report_parse_error(std::string_view error, const SourceFiles& files, Report& report) {
  constexpr std::string_view label = ": error: ";
  const std::size_t label_at = error.rfind(label);
  Place place = place_in(*files.front(), 0, 0);
  std::string_view message = error;
  if (label_at != npos) {
    message = error.substr(label_at + label.size());
    std::string_view where = error.substr(0, label_at);
    const auto take_number = [&where] {
      where = where.substr(0, where.find_last_of("0123456789") + 1);
      const std::string_view digits = where.substr(where.find_last_not_of("0123456789") + 1);
      where.remove_suffix(digits.size());
      std::size_t number = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), number);
      return number;
    };
    const std::size_t column = take_number();
    const std::size_t line = take_number();
    for (const auto& file : files) {
      if (!where.substr(0, where.size() - 1).ends_with(base_name(file->name()))) continue;
      std::size_t start = 0;
      for (std::size_t i = 1; i < line; ++i)
        start = std::min(file->text().find('\n', start), file->text().size()) + 1;
      place = place_in(*file, start + std::max<std::size_t>(column, 1) - 1);
      break;
    }
  }
  const bool undeclared = contains(message, "attributes must be declared");
  report.add(
      codes::bad_schema, place, "",
      compose("{}{}", trimmed(message),
              undeclared ? R"(; for rulepack's, add the line: include "attributes.fbs";)" : ""));
}

std::string serialized(flatbuffers::Parser& parser, bool with_comments) {
  parser.opts.binary_schema_comments = with_comments;
  parser.Serialize();
  return {reinterpret_cast<const char*>(parser.builder_.GetBufferPointer()),
          parser.builder_.GetSize()};
}

}  // namespace

std::shared_ptr<Schema> read_fbs(const std::string& path, Report& report) {
  flatbuffers::IDLOptions options;
  options.no_warnings = true;
  options.binary_schema_builtins = true;
  options.lang_to_generate = flatbuffers::IDLOptions::kBinary;  // Which allows every feature.
  flatbuffers::Parser parser(options);

  Includes includes;
  const SourceFile& file = includes.read(path);
  const std::string folder = utf8_path(native_path(path).parent_path());
  std::array<const char*, 2> search{folder.c_str(), nullptr};
  if (!parser.Parse(std::string(file.text()).c_str(), search.data(), path.c_str())) {
    report_parse_error(parser.error_, includes.files, report);
    return nullptr;
  }
  if (!parser.root_struct_def_) {
    report.add(codes::bad_schema, place_in(file, file.text().size()), "",
               "the schema names no root table; add a line such as: root_type Ruleset;");
    return nullptr;
  }

  auto schema = flatten_schema(serialized(parser, true), [&](const SchemaFault& fault) {
    report.add_once(codes::bad_schema, place_of(fault, includes.files),
                    fault.field.empty() ? fault.table : fault.table + '.' + fault.field,
                    fault.message, {fault.suggestion});
  });
  if (schema) schema->binary = serialized(parser, false);
  return schema;
}

}  // namespace rulepack::compiler
