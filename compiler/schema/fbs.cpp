// Reads a .fbs file with FlatBuffers' own parser, and finds the source place of each error.
#include <flatbuffers/idl.h>

#include <charconv>

#include "compiler/base/embedded.h"
#include "compiler/schema/attributes.h"
#include "compiler/schema/fbs_text.h"
#include "compiler/schema/schema_reader.h"
#include "runtime/src/envelope.h"

namespace rulepack::compiler {
namespace {

// Finds `word` as a whole word outside comments, where `fits(before, after)` is true. Else npos.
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
Place place_of(const SchemaError& error, const SourceFiles& files) {
  using Text = std::string_view;
  for (const auto& file : files) {
    const Text text = file->text();
    std::size_t at = find_word(text, error.table, 0, [](Text before, Text) {
      return before.ends_with("table") || before.ends_with("struct");
    });
    if (error.table.empty() || at == npos) continue;
    Place place = place_in(*file, at, error.table.size());
    if (!error.field.empty()) {
      at = find_word(text, error.field, at, [](Text before, Text after) {
        return after.starts_with(':') && !before.ends_with('(') && !before.ends_with(',');
      });
      if (at == npos) return place;
      place = place_in(*file, at, error.field.size());
    }
    if (error.attribute.empty()) return place;
    at =
        find_word(text.substr(0, text.find_first_of(";{", at)), error.attribute, at,
                  [](Text before, Text) { return before.ends_with('(') || before.ends_with(','); });
    return at == npos ? place : place_in(*file, at, error.attribute.size());
  }
  return place_in(*files.back(), 0, 0);
}

bool is_attributes_file(const SharedFile& file) {
  return file_name(file->name()) == "attributes.fbs";
}

// The parser's message reads "LINE: COLUMN: error: TEXT", or "(LINE, COLUMN): ..." on Windows.
void report_parse_error(std::string_view error, const FbsText& text, Report& report) {
  constexpr std::string_view label = ": error: ";
  const std::size_t label_at = error.find(label);  // The message after it may quote any text.
  Place place = place_in(*text.files().back(), 0, 0);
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
    place = text.place_at(take_number(), column);
  }
  const bool is_newer_attribute = contains(message, "offset64") || contains(message, "vector64");
  std::string advice;
  if (contains(message, "attributes must be declared") && !is_newer_attribute) {
    const auto is_outdated = [](const SharedFile& file) {
      return is_attributes_file(file) && file->text() != embedded("attributes.fbs");
    };
    advice = std::ranges::any_of(text.files(), is_outdated)
                 ? "; if it is one of rulepack's, your copy of attributes.fbs is older than this "
                   "rulepack"
                 : R"(; for rulepack's, add the line: include "attributes.fbs";)";
  } else if (contains(message, "expecting:") || is_newer_attribute) {
    advice = formatted("; this rulepack reads the syntax of FlatBuffers {}.{}.{}",
                       FLATBUFFERS_VERSION_MAJOR, FLATBUFFERS_VERSION_MINOR,
                       FLATBUFFERS_VERSION_REVISION);
  }
  report.add(codes::bad_schema, place, {}, formatted("{}{}", trimmed(message), advice));
}

void add_to_root(flatbuffers::Parser& parser, const std::string& attribute, std::string text) {
  auto value = std::make_unique<flatbuffers::Value>();
  value->constant = std::move(text);
  parser.known_attributes_.emplace(attribute, false);
  parser.root_struct_def_->attributes.Add(attribute, value.release());
}

// "Arena_2.fbs" gives arena-2.
std::string game_named_after(std::string_view path) {
  const std::string_view stem = stem_of(path);
  std::string game;
  for (std::size_t at = 0; at < stem.size(); at += code_point_at(stem, at).size)
    game += is_letter(stem[at]) || is_digit(stem[at]) ? stem[at] : '-';
  return folded(game);
}

// Whether the schema uses the attribute, and only attributes.fbs or a copy of it declares it.
bool is_ours(const std::string& attribute, const flatbuffers::Parser& parser,
             const SourceFiles& files) {
  const auto declares = [](const SharedFile& file, std::string_view name) {
    return find_word(file->text(), name, 0, [](std::string_view before, std::string_view) {
             return trimmed(before.substr(0, before.find_last_not_of("\"'") + 1))
                 .ends_with("attribute");
           }) != npos;
  };
  const auto has_it = [&](const flatbuffers::Definition* each) {
    return each->attributes.Lookup(attribute) != nullptr;
  };
  const auto uses_it = [&](const flatbuffers::StructDef* table) {
    return has_it(table) || std::ranges::any_of(table->fields.vec, has_it);
  };
  const auto overrides_it = [&](const SharedFile& file) {
    return declares(file, attribute) &&
           !(is_attributes_file(file) && declares(file, "max_length") && declares(file, "acyclic"));
  };
  return std::ranges::any_of(parser.structs_.vec, uses_it) &&
         std::ranges::none_of(files, overrides_it);
}

std::string serialized(flatbuffers::Parser& parser, bool with_comments) {
  parser.opts.binary_schema_comments = with_comments;
  parser.Serialize();
  return {reinterpret_cast<const char*>(parser.builder_.GetBufferPointer()),
          parser.builder_.GetSize()};
}

}  // namespace

std::shared_ptr<Schema> read_fbs(const Files& files, const std::string& path,
                                 std::span<const std::string> include_folders, Report& report) {
  flatbuffers::IDLOptions options;
  options.no_warnings = true;
  options.binary_schema_builtins = true;
  options.lang_to_generate = flatbuffers::IDLOptions::kBinary;  // It allows the most features.
  flatbuffers::Parser parser(options);

  const FbsText text(files, path, include_folders);
  const SourceFile& file = *text.files().back();
  if (!parser.Parse(text.text().c_str())) {
    report_parse_error(parser.error_, text, report);
    return nullptr;
  }
  if (!parser.root_struct_def_) {
    report.add(codes::bad_schema, place_in(file, file.text().size()), {},
               "the schema names no root table; add a line such as: root_type Ruleset;");
    return nullptr;
  }

  const bool is_named_by_file = parser.root_struct_def_->attributes.Lookup("game") == nullptr;
  if (is_named_by_file) add_to_root(parser, "game", game_named_after(path));
  std::vector<std::string> interpreted;
  for (const Attribute& each : all_attributes()) {
    if (each.yields_to_schema && is_ours(std::string(each.name), parser, text.files()))
      interpreted.emplace_back(each.name);
  }
  if (!interpreted.empty()) add_to_root(parser, interpreted_marker, joined(interpreted));

  std::string binary = serialized(parser, false);
  if (binary.size() > detail::max_schema_size) {
    throw Failure(
        codes::too_large, path,
        formatted("a schema may be {} MiB in binary form at most", detail::max_schema_size >> 20));
  }
  const std::string commented = serialized(parser, true);
  const std::size_t errors = report.error_count();
  auto schema = flatten_schema(
      *reflection::GetSchema(commented.data()), std::move(binary), [&](const SchemaError& error) {
        report.add_once(codes::bad_schema, place_of(error, text.files()),
                        error.field.empty() ? Path{error.table} : Path{error.table, error.field},
                        error.message, {error.suggestion});
      });
  if (!schema || report.error_count() > errors) return nullptr;
  schema->is_named_by_file = is_named_by_file;
  for (const flatbuffers::EnumDef* each : parser.enums_.vec) {
    for (const flatbuffers::EnumVal* value : each->Vals())
      schema->constants.emplace(each->name + '.' + value->name, each->ToString(*value));
  }
  return schema;
}

}  // namespace rulepack::compiler
