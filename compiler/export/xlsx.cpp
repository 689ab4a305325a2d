#include "compiler/export/xlsx.h"

#include <pugixml.hpp>

#include "compiler/base/report.h"
#include "compiler/model/sheet.h"
#include "compiler/syntax/archive.h"
#include "compiler/syntax/workbook_escapes.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view office_schemas = "http://schemas.openxmlformats.org/";

// The styles are: 0 for numbers, 1 for text, which stays text when it is edited, and 2 for headers.
constexpr std::string_view workbook_styles = R"(<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFDDE5F0"/></patternFill></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0"/><xf numFmtId="49" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="2" applyFont="1" applyFill="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

using XmlAttributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
  return element;
}

// An XML file of the archive.
class XmlPart {
 public:
  XmlPart(const char* root, std::string_view space)
      : root_(add_element(document_, root, {{"xmlns", formatted("{}{}", office_schemas, space)}})) {
  }

  pugi::xml_node root() const { return root_; }

  std::string text() const {
    struct Appender : pugi::xml_writer {
      std::string text;
      void write(const void* data, std::size_t size) override {
        text.append(static_cast<const char*>(data), size);
      }
    } out;
    document_.save(out, "", pugi::format_raw);
    return std::move(out.text);
  }

 private:
  pugi::xml_document document_;
  pugi::xml_node root_;
};

constexpr std::string_view sheet_space = "spreadsheetml/2006/main";
constexpr std::string_view links_space = "package/2006/relationships";
constexpr std::string_view link_types = "officeDocument/2006/relationships";

// Excel counts in UTF-16, and takes a workbook with a longer formula or help for damaged.
constexpr std::size_t longest_hint = 255;

void add_hints(pugi::xml_node list, std::span<const InputHint> hints) {
  for (const auto& [cells, help, choices] : hints) {
    pugi::xml_node hint =
        add_element(list, "dataValidation", {{"sqref", cells}, {"allowBlank", "1"}});
    if (!help.empty()) {
      const bool has_pairs =
          std::ranges::any_of(help, [](char c) { return static_cast<unsigned char>(c) >= 0xF0; });
      hint.append_attribute("showInputMessage") = "1";
      hint.append_attribute("prompt") =
          with_cell_escapes(shortened(help, longest_hint / (has_pairs ? 2 : 1) - 3)).c_str();
    }
    if (choices.empty()) continue;
    hint.append_attribute("type") = "list";
    add_element(hint, "formula1").text().set(choices.c_str());
  }
}

void add_columns(pugi::xml_node columns, const Worksheet& sheet) {
  for (std::size_t column = 0; column < sheet.rows.front().size(); ++column) {
    std::size_t width = 6;
    for (const auto& row : sheet.rows)
      width = std::max(width, column < row.size() ? count_code_points(row[column].text) : 0);
    const bool is_text = column < sheet.is_text_column.size() && sheet.is_text_column[column];
    const std::string number = std::to_string(column + 1);
    add_element(columns, "col",
                {{"min", number},
                 {"max", number},
                 {"width", std::to_string(std::min<std::size_t>(width + 3, 60))},
                 {"style", is_text ? "1" : "0"},
                 {"customWidth", "1"}});
  }
}

std::string worksheet_text(const Worksheet& sheet) {
  if (sheet.rows.size() > most_sheet_rows || sheet.rows.front().size() > 1 << 14) {
    throw Failure(
        codes::too_large, "",
        formatted(
            "{} does not fit a worksheet, which has at most 1,048,576 rows and 16,384 columns",
            sheet.name));
  }
  const XmlPart part("worksheet", sheet_space);
  add_element(
      add_element(add_element(part.root(), "sheetViews"), "sheetView", {{"workbookViewId", "0"}}),
      "pane",
      {{"xSplit", "1"},
       {"ySplit", "1"},
       {"topLeftCell", "B2"},
       {"activePane", "bottomRight"},
       {"state", "frozen"}});
  add_columns(add_element(part.root(), "cols"), sheet);
  const pugi::xml_node data = add_element(part.root(), "sheetData");
  for (std::size_t index = 0; index < sheet.rows.size(); ++index) {
    const std::string number = std::to_string(index + 1);
    const pugi::xml_node row = add_element(data, "row", {{"r", number}});
    for (std::size_t column = 0; column < sheet.rows[index].size(); ++column) {
      const auto& [text, is_number] = sheet.rows[index][column];
      if (text.empty()) continue;
      const std::string address = column_letters(column) + number;
      if (const std::size_t length = count_code_points(text); length > longest_cell) {
        throw Failure(
            codes::too_large, "",
            formatted(
                "the cell {}!{} would have {}, and a workbook allows 32,767; it is the {} of {}",
                sheet.name, address, counted(length, "character"), sheet.rows.front()[column].text,
                in_quotes(sheet.rows[index].front().text)));
      }
      const char* style = index == 0 ? "2" : is_number ? "0" : "1";
      const char* type = is_number ? "n" : "inlineStr";
      const pugi::xml_node cell =
          add_element(row, "c", {{"r", address}, {"s", style}, {"t", type}});
      const pugi::xml_node value =
          is_number ? add_element(cell, "v")
                    : add_element(add_element(cell, "is"), "t", {{"xml:space", "preserve"}});
      value.text().set(with_cell_escapes(text).c_str());
    }
  }
  if (!sheet.hints.empty()) add_hints(add_element(part.root(), "dataValidations"), sheet.hints);
  return part.text();
}

}  // namespace

std::string choices_among(const std::vector<std::string>& words) {
  std::string formula;
  for (const std::string& word : words) formula += (formula.empty() ? '"' : ',') + word;
  return formula.empty() || formula.size() >= longest_hint ? "" : formula + '"';
}

std::string choices_in(std::string_view sheet, std::size_t column, std::size_t last_row) {
  return formatted("'{0}'!${1}$2:${1}${2}", sheet, column_letters(column),
                   std::max<std::size_t>(last_row, 2));
}

std::string xlsx_of(const std::vector<Worksheet>& sheets) {
  std::map<std::string, std::string> members;
  const XmlPart types("Types", "package/2006/content-types");
  add_element(types.root(), "Default",
              {{"Extension", "rels"},
               {"ContentType", "application/vnd.openxmlformats-package.relationships+xml"}});
  // Adds a part and its content type, links to it from the part `from`, and returns the link's id.
  const auto add_part = [&](const std::string& name, std::string text, std::string_view type,
                            const XmlPart& from, std::string_view link) {
    members["xl/" + name] = std::move(text);
    add_element(
        types.root(), "Override",
        {{"PartName", "/xl/" + name},
         {"ContentType",
          formatted("application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml", type)}});
    std::string id = formatted("rId{}", members.size());
    add_element(from.root(), "Relationship",
                {{"Id", id},
                 {"Type", formatted("{}{}/{}", office_schemas, link_types, link)},
                 {"Target", link == "officeDocument" ? "xl/" + name : name}});
    return id;
  };

  const XmlPart book("workbook", sheet_space);
  const XmlPart book_links("Relationships", links_space);
  book.root().append_attribute("xmlns:r") = formatted("{}{}", office_schemas, link_types).c_str();
  add_element(add_element(book.root(), "bookViews"), "workbookView");
  const pugi::xml_node list = add_element(book.root(), "sheets");
  for (const Worksheet& sheet : sheets) {
    const std::string number = std::to_string(members.size() + 1);
    const std::string id = add_part(formatted("worksheets/sheet{}.xml", number),
                                    worksheet_text(sheet), "worksheet", book_links, "worksheet");
    add_element(list, "sheet",
                {{"name", sheet.name},
                 {"sheetId", number},
                 {"state", sheet.is_hidden ? "hidden" : "visible"},
                 {"r:id", id}});
  }
  const XmlPart styles("styleSheet", sheet_space);
  styles.root().append_buffer(workbook_styles.data(), workbook_styles.size());
  add_part("styles.xml", styles.text(), "styles", book_links, "styles");

  const XmlPart top_links("Relationships", links_space);
  add_part("workbook.xml", book.text(), "sheet.main", top_links, "officeDocument");
  members["xl/_rels/workbook.xml.rels"] = book_links.text();
  members["_rels/.rels"] = top_links.text();
  members["[Content_Types].xml"] = types.text();
  return zip_of(members);
}

}  // namespace rulepack::compiler
