// The cells of an .xlsx workbook, which is a zip of XML parts (ECMA-376).
#include <charconv>
#include <map>
#include <pugixml.hpp>

#include "compiler/base/decimal.h"
#include "compiler/model/canonical.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/mod_limits.h"
#include "compiler/syntax/sheets.h"

namespace rulepack::compiler {
namespace {

using Element = pugi::xml_node;

// Some programs give every name a prefix, as in <x:row>.
std::string_view without_prefix(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

std::vector<Element> elements_in(Element parent, std::string_view name) {
  std::vector<Element> found;
  for (const Element each : parent) {
    if (without_prefix(each.name()) == name) found.push_back(each);
  }
  return found;
}

Element element_in(Element parent, std::string_view name) {
  return parent.find_child([&](Element each) { return without_prefix(each.name()) == name; });
}

std::string_view attribute_of(Element element, std::string_view name) {
  return element.find_attribute([&](auto each) { return without_prefix(each.name()) == name; })
      .value();
}

std::size_t count_in(std::string_view digits, std::size_t otherwise) {
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

// XML cannot hold every character, so a workbook writes _x000D_ for some.
std::string without_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view escape = text.substr(at, 7);
    const bool is_escape = escape.size() == 7 && escape.starts_with("_x") && escape.ends_with('_');
    const auto unit = is_escape ? hex_digits(escape.substr(2), 4) : std::nullopt;
    if (unit && (*unit < 0xD800 || *unit > 0xDFFF)) {
      append_utf8(plain, *unit);
      at += 6;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

// A text with several styles comes in runs.
std::string text_in(Element string) {
  std::string text = element_in(string, "t").text().get();
  for (const Element run : elements_in(string, "r")) text += element_in(run, "t").text().get();
  return without_escapes(text);
}

// Whether a number format shows a date or time. Quoted text, [Red] and \d are no part of it.
bool shows_date(std::string_view code) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    if (contains("dmyhsDMYHS", code.substr(at, 1))) return true;
    if (c == '"' || c == '[') at = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
    if (c == '\\' || c == '_' || c == '*') ++at;
  }
  return false;
}

bool is_built_in_date(std::size_t format) {
  return (format >= 14 && format <= 22) || (format >= 27 && format <= 36) ||
         (format >= 45 && format <= 47) || (format >= 50 && format <= 58);
}

class WorkbookReader {
 public:
  WorkbookReader(const std::string& path, std::string bytes)
      : path_(path), archive_(open_archive(path, std::move(bytes))) {}

  std::vector<Source> read() {
    const std::string main = links_of("")["officeDocument"];
    const pugi::xml_document book = part(main);
    std::map<std::string, std::string> links = links_of(main);
    if (links.contains("sharedStrings")) {
      const pugi::xml_document shared = part(links["sharedStrings"]);
      for (const Element string : elements_in(shared.document_element(), "si"))
        strings_.push_back(text_in(string));
    }
    if (links.contains("styles")) read_styles(part(links["styles"]).document_element());
    const auto sheets = elements_in(element_in(book.document_element(), "sheets"), "sheet");
    if (sheets.empty()) throw damaged("it has no sheets");
    std::vector<Source> sources;
    std::set<std::string> seen;
    for (const Element sheet : sheets) {
      const std::string& target = links['#' + std::string(attribute_of(sheet, "id"))];
      std::string name = with_invalid_utf8_replaced(attribute_of(sheet, "name"));
      if (name.empty() || !seen.insert(target).second) throw damaged("its sheets are in disorder");
      sources.push_back(read_sheet({std::move(name), false, sheets.size() == 1},
                                   part(target).document_element()));
    }
    return sources;
  }

 private:
  Failure damaged(std::string_view problem) const {
    return {codes::bad_sheet, path_, formatted("this is no sound .xlsx workbook: {}", problem)};
  }

  pugi::xml_document part(const std::string& name) const {
    const std::string path = join_path(path_, name);
    if (archive_->kind(path) != FileKind::regular)
      throw damaged(formatted("it lacks the part {}", in_quotes(name)));
    const std::string xml = archive_->read(path, mod_limit);
    // A cell has two or three elements, each with two tags.
    enforce_value_count(path_, static_cast<std::size_t>(std::ranges::count(xml, '<')) / 4);
    pugi::xml_document document;
    const auto result = document.load_buffer(
        xml.data(), xml.size(),
        pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_doctype);
    if (!result) throw damaged(formatted("{}: {}", name, result.description()));
    if (document.find_child([](Element each) { return each.type() == pugi::node_doctype; }))
      throw damaged(formatted("{} has a doctype", name));
    return document;
  }

  // The parts that `name` links to. Each has two keys: its type ("styles") and its id ("#rId1").
  std::map<std::string, std::string> links_of(std::string_view name) const {
    const pugi::xml_document list =
        part(join_path(folder_of(name), formatted("_rels/{}.rels", file_name(name))));
    std::map<std::string, std::string> links;
    for (const Element link : elements_in(list.document_element(), "Relationship")) {
      const std::string_view target = attribute_of(link, "Target");
      links[std::string(file_name(attribute_of(link, "Type")))] =
          links['#' + std::string(attribute_of(link, "Id"))] =
              normal_path(target.starts_with('/') ? std::string(target.substr(1))
                                                  : join_path(folder_of(name), target));
    }
    return links;
  }

  // A date is stored as a number, so only its style shows that it is a date.
  void read_styles(Element styles) {
    std::map<std::size_t, bool> own;
    for (const Element format : elements_in(element_in(styles, "numFmts"), "numFmt"))
      own[count_in(attribute_of(format, "numFmtId"), 0)] =
          shows_date(attribute_of(format, "formatCode"));
    for (const Element style : elements_in(element_in(styles, "cellXfs"), "xf")) {
      const std::size_t format = count_in(attribute_of(style, "numFmtId"), 0);
      is_date_style_.push_back(own.contains(format) ? own[format] : is_built_in_date(format));
    }
  }

  std::pair<std::string, Cell::Content> content_of(Element cell) const {
    using Content = Cell::Content;
    const std::string_view type = attribute_of(cell, "t");
    const std::string_view value = element_in(cell, "v").text().get();
    if (type == "inlineStr") return {text_in(element_in(cell, "is")), Content::text};
    if (type == "str" && element_in(cell, "v")) return {without_escapes(value), Content::text};
    if (value.empty() && element_in(cell, "f"))
      return {"has a formula but no value; open the workbook in a spreadsheet and save it",
              Content::error};
    if (value.empty()) return {};
    if (type == "e") return {formatted("has the error {}", value), Content::error};
    if (type == "b") return {is_one_of(value, {"1", "true"}) ? "TRUE" : "FALSE", Content::text};
    if (type == "s") {
      const std::size_t index = count_in(value, strings_.size());
      if (index >= strings_.size()) throw damaged("a cell's text is missing");
      return {strings_[index], Content::text};
    }
    const std::size_t style = count_in(attribute_of(cell, "s"), 0);
    if (type == "d" || (style < is_date_style_.size() && is_date_style_[style]))
      return {"is a date or time; format it as text or as a number, and type it again",
              Content::error};
    const auto number = Decimal::parse(trimmed(value));
    if (!number) throw damaged("a cell's number is none");
    // Programs differ in the digits after the 15th, and the hash must not.
    const bool is_short = value.size() <= 15 && !contains(value, "e") && !contains(value, "E");
    const auto rounded =
        is_short ? number : Decimal::parse(formatted("{:.15g}", number->to_double()));
    return {rounded ? number_text(rounded->to_double()) : std::string(value), Content::number};
  }

  Row read_row(Element element) {
    Row row;
    std::size_t column = 0;  // From 1. A cell without an address follows the previous one.
    for (const Element cell : elements_in(element, "c")) {
      std::size_t named = 0;
      for (const char letter : attribute_of(cell, "r").substr(0, 3))
        if (is_capital(letter)) named = named * 26 + static_cast<std::size_t>(letter - 'A') + 1;
      if (named != 0 && named <= column) throw damaged("its cells are in disorder");
      column = std::max(named, column + 1);
      auto [text, content] = content_of(cell);
      if (find_invalid_utf8(text) != npos) throw damaged("a cell's text is not UTF-8");
      mod_limit.enforce(path_, text_size_ += text.size());
      if (!text.empty()) row.push_back({column - 1, {}, std::move(text), content});
    }
    return row;
  }

  Source read_sheet(Sheet sheet, Element root) {
    constexpr std::size_t most_rows = 1 << 20;
    std::vector<std::size_t> widths;
    std::size_t size = 0;  // Of the text that stands for the sheet.
    std::size_t cells = 0;
    std::size_t number = 0;
    for (const Element element : elements_in(element_in(root, "sheetData"), "row")) {
      number = count_in(attribute_of(element, "r"), number + 1);
      Row row = read_row(element);
      if (row.empty()) continue;
      if (number <= widths.size() || number > most_rows) throw damaged("its rows are in disorder");
      size += number - 1 - widths.size();
      widths.resize(number);
      widths.back() = row.back().column + 1;
      for (Cell& cell : row) cell.place = {{}, static_cast<std::uint32_t>(size + cell.column), 1};
      size += widths.back() + 1;
      mod_limit.enforce(path_, text_size_ + size);
      cells += row.size();
      sheet.rows.push_back(std::move(row));
    }
    text_size_ += size;
    enforce_value_count(path_, cells_ += cells);
    const auto file = std::make_shared<const SourceFile>(path_, sheet.name, widths);
    for (Row& row : sheet.rows) {
      for (Cell& cell : row) cell.place.file = file->id();
    }
    return {file, {}, {}, 0, cells, std::make_shared<const Sheet>(std::move(sheet))};
  }

  const std::string& path_;
  std::shared_ptr<const Files> archive_;
  std::vector<std::string> strings_;
  std::vector<bool> is_date_style_;
  std::size_t text_size_ = 0;  // With shared texts counted for each use.
  std::size_t cells_ = 0;
};

}  // namespace

std::vector<Source> read_xlsx(const std::string& path, std::string bytes, Report& /*report*/) {
  if (!looks_like_zip(bytes)) {
    throw Failure(
        codes::bad_sheet, path,
        "this is no .xlsx workbook, or it has a password; save it again as a plain .xlsx");
  }
  return WorkbookReader(path, std::move(bytes)).read();
}

}  // namespace rulepack::compiler
