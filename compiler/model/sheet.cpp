#include "compiler/model/sheet.h"

#include <array>
#include <set>

#include "compiler/base/decimal.h"
#include "compiler/base/format.h"
#include "compiler/base/text.h"

namespace rulepack::compiler {
namespace {

// What a spreadsheet shows in place of a value, and so writes into a CSV file. It is in the user's
// language. LibreOffice has a number for the errors that Excel lacks: Err:502.
bool is_error_text(std::string_view text) {
  if (text.starts_with("Err:5")) return text.size() == 7 && is_digit(text[5]) && is_digit(text[6]);
  return text.starts_with('#') &&
         is_one_of(
             text.substr(1),
             {"N/A",   "REF!",    "DIV/0!",   "VALUE!",  "NAME?",   "NUM!",     "NULL!",  "SPILL!",
              "CALC!", "FIELD!",  "BLOCKED!", "BUSY!",   "ERROR!",  "NV",       "BEZUG!", "WERT!",
              "ZAHL!", "N/D",     "¡REF!",    "¡DIV/0!", "¡VALOR!", "¿NOMBRE?", "VALOR!", "NOME?",
              "RIF!",  "VALORE!", "VALEUR!",  "NOM?",    "NOMBRE!", "N/B",      "VERW!",  "WAARDE!",
              "NAAM?", "Н/Д",     "ССЫЛКА!",  "ЗНАЧ!",   "ДЕЛ/0!",  "ИМЯ?"});
}

bool is_in_quotes(std::string_view text) {
  return text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
}

// Text that looks like a quoted cell, such as "null" with its quotes, needs another pair.
bool needs_quotes_in_cell(std::string_view text) {
  while (is_in_quotes(text)) text = text.substr(1, text.size() - 2);
  return text.empty() || trimmed(text) != text || text.starts_with('#') || is_fence(text) ||
         is_error_text(text) || is_one_of(text, {"null", "~"});
}

}  // namespace

bool Cell::is_blank() const {
  return trimmed(text).empty();
}

bool Cell::is_note() const {
  return content == Content::text && trimmed(text).starts_with('#');
}

bool Cell::is_number() const {
  return Decimal::parse(trimmed(text)).has_value();
}

bool Cell::is_type_name() const {
  std::string word = folded(trimmed(text));
  word.resize(std::min(word.find_first_of("[<(?,:"), word.size()));
  while (!word.empty() && is_digit(word.back())) word.pop_back();
  return is_one_of(
      word, {"int", "uint", "integer", "long", "short", "byte", "float", "double", "number", "bool",
             "boolean", "str", "string", "text", "enum", "list", "array"});
}

Cell text_cell(std::size_t column, Place place, std::string text) {
  if (!is_error_text(trimmed(text))) return {column, place, std::move(text)};
  return {column, place, formatted("has the error {}", trimmed(text)), Cell::Content::error};
}

const Cell* Row::at(std::size_t column) const {
  const auto found = std::ranges::lower_bound(cells, column, {}, &Cell::column);
  return found != cells.end() && found->column == column ? &*found : nullptr;
}

bool Row::is_note() const {
  const Cell* first = at(0);
  return first && (first->is_note() || (cells.size() == 1 && is_fence(first->text)));
}

bool Row::gives_types() const {
  const auto fits = [](const Cell& cell) { return cell.is_note() || cell.is_type_name(); };
  return 2 * std::ranges::count_if(cells, fits) > std::max<std::ptrdiff_t>(std::ssize(cells), 2);
}

std::size_t count_captions(std::span<const Row> body,
                           const std::function<bool(std::size_t column)>& takes_no_text) {
  const auto is_misplaced = [&](const Cell& cell) {
    const std::string word = folded(trimmed(cell.text));
    return takes_no_text(cell.column) &&
           (cell.is_type_name() || (std::ranges::none_of(word, is_digit) &&
                                    !is_one_of(word, {"", "true", "false", "yes", "no", "on", "off",
                                                      "null", "~", "inf", "-inf", "nan"})));
  };
  std::size_t count = 0;
  for (std::size_t i = 0; i < std::min(body.size(), most_captions); ++i) {
    const Row& row = body[i];
    if (row.is_note()) continue;
    if (std::ranges::any_of(row.cells, &Cell::is_number)) break;
    const auto misplaced = std::ranges::count_if(row.cells, is_misplaced);
    // After the types, one word in place of a number may be a slip in the first row of values.
    if (count == 0 ? row.gives_types() && misplaced > 0 : misplaced > 1) {
      count = i + 1;
    } else if (count > 0) {
      break;
    }
  }
  return count;
}

bool Sheet::is_notes() const {
  return is_alone ? name.ends_with(record_sheet) : trimmed(name).starts_with('#');
}

bool Sheet::holds_other_fields() const {
  return folded(trimmed(name)).ends_with(other_fields_sheet);
}

bool has_rows(const Type& type) {
  return type.kind == Kind::collection ||
         (type.kind == Kind::list && type.element->kind == Kind::table);
}

std::vector<NamedSheet> sheet_names(const Type& root) {
  constexpr std::size_t longest = 31;
  std::vector<NamedSheet> sheets;
  for (const Field& field : root.fields) {
    if (has_rows(*field.type)) sheets.push_back({&field, field.name.substr(0, longest)});
  }
  std::set<std::string> taken{"history"};  // Excel keeps this name for itself.
  int renamed = 1;
  // A name that was cut short gives way to a field that has it in full.
  for (const bool is_cut : {false, true}) {
    for (auto& [field, name] : sheets) {
      if ((field->name.size() > longest) != is_cut || taken.insert(folded(name)).second) continue;
      const std::string ending = formatted("~{}", ++renamed);
      name.resize(std::min(name.size(), longest - ending.size()));
      name += ending;
    }
  }
  return sheets;
}

bool looks_like_items(std::string_view item) {
  // A sentence may have a semicolon, but then it has more words.
  const auto is_short = [](std::string_view piece) {
    return std::ranges::count(trimmed(piece), ' ') < 3;
  };
  return std::ranges::any_of(std::array{"|", ";", "；"}, [&](std::string_view separator) {
    return contains(item, separator) && std::ranges::all_of(split(item, separator), is_short);
  });
}

std::string cell_for_text(std::string_view text) {
  return needs_quotes_in_cell(text) ? formatted("\"{}\"", text) : std::string(text);
}

std::string_view text_of_cell(std::string_view cell) {
  return is_in_quotes(cell) && needs_quotes_in_cell(cell) ? cell.substr(1, cell.size() - 2) : cell;
}

}  // namespace rulepack::compiler
