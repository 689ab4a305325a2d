#include "compiler/infer/schema_text.h"

#include "compiler/base/file_paths.h"
#include "compiler/base/format.h"
#include "compiler/base/text.h"
#include "compiler/model/canonical.h"

namespace rulepack::compiler::infer {
namespace {

constexpr std::size_t line_width = 100;

// The escapes of JSON are also those of FlatBuffers.
std::string literal_of(std::string_view text) {
  std::string literal;
  append_json_text(literal, text);
  return printable_json(std::move(literal));
}

std::string type_text(const FieldOutline& field) {
  constexpr std::array names{"string", "bool",   "int",    "long",
                             "ulong",  "double", "string", "string"};
  const std::string name =
      field.table ? field.table->name : names[static_cast<std::size_t>(field.base)];
  if (field.is_vector) return formatted("[{}]", name);
  const bool is_scalar = field.base >= Base::boolean && field.base <= Base::real;
  return is_scalar && field.is_optional ? name + " = null" : name;
}

std::string declaration_of(const FieldOutline& field) {
  std::vector<std::string> attributes;
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) attributes.push_back(formatted("{}: {}", name, literal_of(value)));
  };
  if (field.is_key) attributes.emplace_back("key");
  if (field.base == Base::json) attributes.emplace_back("json");
  add("made_of", joined(field.made_of));
  add("ref", field.ref);
  add("mods", field.is_collection() ? "extend" : "");
  add("also", joined(field.also));
  return formatted("  {}: {}{};", field.name, type_text(field),
                   attributes.empty() ? "" : formatted(" ({})", joined(attributes)));
}

// As many examples as fit, and always one.
std::string examples_of(const FieldOutline& field, std::size_t room) {
  const std::vector<std::string_view>& all = field.facts.examples;
  const std::size_t wanted =
      has_few_values(field) ? all.size() : std::min<std::size_t>(all.size(), 3);
  std::string text;
  std::size_t count = 0;
  for (; count < wanted; ++count) {
    const std::string example = literal_of(shortened(all[count], 44));
    if (count > 0 && count_code_points(text + example) + 7 > room) break;
    text += (count > 0 ? ", " : "") + example;
  }
  return count < all.size() ? text + ", ..." : text;
}

std::string comment_on(const FieldOutline& field, bool is_in_root, std::size_t room) {
  const ScalarFacts& facts = field.facts;
  if (field.base == Base::unknown) return "Always empty, so its type is a guess.";
  if (field.table && field.is_vector && is_in_root)
    return field.is_collection() ? counted(field.size, "entry", "entries")
                                 : counted(field.size, "item");
  if (const Node* odd = text_among_numbers(field))
    return formatted("Numbers, but for {} at {}", literal_of(shortened(odd->text(), 20)),
                     place_in_words(odd->place()));
  if (field.key_spoiler)
    return formatted("No key, because of the row at {}",
                     place_in_words(field.key_spoiler->place()));
  if (field.base == Base::text) return field.ref.empty() ? examples_of(field, room) : "";
  if (field.base < Base::int32 || field.base > Base::real || !facts.least || !field.ref.empty())
    return "";
  const std::string least = shortened(facts.least->text(), 24);
  if (facts.least->text() != facts.most->text())
    return formatted("{} to {}", least, shortened(facts.most->text(), 24));
  return facts.count > 1 ? "Always " + least : least;
}

std::string table_text(const TableOutline& table, const std::string& game) {
  constexpr std::size_t widest_aligned = 56;
  std::vector<std::string> lines;
  std::size_t column = 0;
  for (const FieldOutline& field : table.fields) {
    const std::size_t width = count_code_points(lines.emplace_back(declaration_of(field)));
    if (width <= widest_aligned && !comment_on(field, !game.empty(), 0).empty())
      column = std::max(column, width);
  }
  std::string text = formatted("table {}{} {{\n", table.name,
                               game.empty() ? "" : formatted(" (game: {})", literal_of(game)));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t width = count_code_points(lines[i]);
    const std::size_t start = std::max(width, column) + 2;
    const std::string comment =
        comment_on(table.fields[i], !game.empty(), line_width - std::min(start + 3, line_width));
    text += comment.empty()
                ? lines[i]
                : formatted("{}{}// {}", lines[i], std::string(start - width, ' '), comment);
    text += '\n';
  }
  return text + "}\n";
}

}  // namespace

std::string place_in_words(Place place) {
  const Location at = place.locate();
  const std::string cell = place.file ? place.file->cell_label(at) : "";
  return printable(cell.empty()
                       ? formatted("{}:{}", file_name(at.file), at.line)
                       : formatted("{}, {}", file_name(at.file), cell.substr(0, cell.rfind(':'))));
}

std::string schema_text(std::span<const TableOutline* const> tables, const std::string& game) {
  std::string space = game;
  std::ranges::replace(space, '-', '_');
  if (!is_letter(space.front())) space.insert(0, "game_");
  std::string text = formatted(
      "// The rules of {}. A comment after a field shows what the data held when this file was "
      "made.\n"
      "include \"attributes.fbs\";\n\nnamespace {};\n",
      game, space);
  for (const TableOutline* table : tables)
    text += '\n' + table_text(*table, table == tables.back() ? game : "");
  return text + formatted("\nroot_type {};\n", tables.back()->name);
}

}  // namespace rulepack::compiler::infer
