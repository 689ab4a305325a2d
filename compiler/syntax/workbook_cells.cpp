#include "compiler/syntax/workbook_cells.h"

#include "compiler/base/decimal.h"
#include "compiler/model/canonical.h"
#include "compiler/syntax/workbook_escapes.h"

namespace rulepack::compiler {
namespace {

using CellContent = Cell::Content;

// CDATA sections split an element's text into pieces.
std::string characters_in(Element element) {
  std::string text;
  for (const Element piece : element) text += piece.value();
  return text;
}

// A text with several styles comes in runs.
std::string text_in(Element string) {
  std::string text = characters_in(element_in(string, "t"));
  for (const Element run : elements_in(string, "r")) text += characters_in(element_in(run, "t"));
  return without_cell_escapes(text);
}

// Quoted text, [Red] and \d are only decoration, whereas [h] is a count of hours.
CellContent shown_by_code(std::string_view code) {
  if (code.size() > 1 && code.find_first_not_of("0#,.") == npos) return CellContent::styled;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    if (c == '%') return CellContent::percent;
    if (contains("dmyhsDMYHS", code.substr(at, 1))) return CellContent::error;
    if (c == '[' && code.find_first_not_of("hmsHMS", at + 1) == code.find(']', at)) continue;
    if (c == '"' || c == '[') at = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
    if (c == '\\' || c == '_' || c == '*') ++at;
  }
  return CellContent::number;
}

CellContent shown_by_built_in(std::size_t format) {
  const bool is_date = (format >= 14 && format <= 22) || (format >= 27 && format <= 36) ||
                       (format >= 45 && format <= 47) || (format >= 50 && format <= 58);
  if (is_date) return CellContent::error;
  if (format == 9 || format == 10) return CellContent::percent;
  return format >= 2 && format <= 4 ? CellContent::styled : CellContent::number;
}

Cell faulty_cell(std::string reason) {
  return {0, {}, std::move(reason), CellContent::error};
}

}  // namespace

WorkbookCells::WorkbookCells(const WorkbookParts& parts, Element book,
                             std::map<std::string, std::string> links)
    : parts_(parts),
      awaits_calculation_(
          is_one_of(attribute_of(element_in(book, "calcPr"), "fullCalcOnLoad"), {"1", "true"})) {
  // Some programs link to these two parts even when they write neither.
  if (parts.has(links["sharedStrings"])) {
    const pugi::xml_document shared = parts.read(links["sharedStrings"]);
    for (const Element string : elements_in(shared.document_element(), "si"))
      shared_texts_.push_back(text_in(string));
  }
  if (parts.has(links["styles"])) read_styles(parts.read(links["styles"]).document_element());
}

void WorkbookCells::read_styles(Element styles) {
  std::map<std::size_t, CellContent> own;
  for (const Element format : elements_in(element_in(styles, "numFmts"), "numFmt"))
    own[count_in(attribute_of(format, "numFmtId"), 0)] =
        shown_by_code(attribute_of(format, "formatCode"));
  for (const Element style : elements_in(element_in(styles, "cellXfs"), "xf")) {
    const std::size_t format = count_in(attribute_of(style, "numFmtId"), 0);
    shown_as_.push_back(own.contains(format) ? own[format] : shown_by_built_in(format));
  }
}

Cell WorkbookCells::read(Element cell) const {
  const std::string_view type = attribute_of(cell, "t");
  if (type == "inlineStr") return text_cell(0, {}, text_in(element_in(cell, "is")));
  const std::string value = characters_in(element_in(cell, "v"));
  // XlsxWriter stores 0 for a formula that it has not calculated, and openpyxl stores nothing.
  const bool has_result = type == "str" ? static_cast<bool>(element_in(cell, "v")) : !value.empty();
  const bool is_placeholder = awaits_calculation_ && type != "b" && is_one_of(value, {"", "0"});
  if ((!has_result || is_placeholder) && element_in(cell, "f"))
    return faulty_cell(
        "has a formula that was never calculated; open the workbook in a spreadsheet, recalculate "
        "it and save it");
  if (type == "str" || value.empty()) return text_cell(0, {}, without_cell_escapes(value));
  if (type == "e") return faulty_cell(formatted("has the error {}", value));
  if (type == "b") return text_cell(0, {}, is_one_of(value, {"1", "true"}) ? "TRUE" : "FALSE");
  if (type != "s") return read_number(cell, trimmed(value));
  const std::size_t index = count_in(value, shared_texts_.size());
  if (index >= shared_texts_.size()) throw parts_.damaged("a cell's text is missing");
  return text_cell(0, {}, shared_texts_[index]);
}

Cell WorkbookCells::read_number(Element cell, std::string_view digits) const {
  const std::size_t style = count_in(attribute_of(cell, "s"), 0);
  const CellContent content = style < shown_as_.size() ? shown_as_[style] : CellContent::number;
  if (attribute_of(cell, "t") == "d" || content == CellContent::error)
    return faulty_cell("is a date or time; format it as text or as a number, and type it again");
  auto number = Decimal::parse(digits);
  if (!number) throw parts_.damaged("a number cell holds no number");
  if (digits.size() > 15 || digits.find_first_of("eE") != npos) {
    // A whole number that was written out, such as a 64-bit id, is meant digit for digit.
    if (digits.find_first_of(".eE") == npos && number->to_integer() && !element_in(cell, "f"))
      return {0, {}, number->digits(), content};
    // Otherwise programs differ in the digits after the 15th, and the hash must not.
    number = Decimal::parse(formatted("{:.15g}", number->to_double()));
  }
  return {0, {}, number ? number_text(number->to_double()) : std::string(digits), content};
}

}  // namespace rulepack::compiler
