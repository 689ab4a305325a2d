// Workbooks cell by cell, as other programs write them.
#pragma once

#include "compiler/base/format.h"
#include "compiler/base/source_file.h"
#include "compiler/syntax/archive.h"
#include "tests/support/support.h"

namespace rulepack::testing {

// A workbook of one sheet. A cell that begins with ">" or with an attribute is the rest of its XML
// element, and any other is a text. The styles are 1 for a percentage, 2 for [s] and 3 for 000.
struct TestWorkbook {
  std::string sheet;
  std::vector<Words> rows;
  Words merged = {};
  std::string state = "visible";
  std::string settings = {};  // More XML for the workbook's main part.

  std::map<std::string, std::string> parts() const {
    using compiler::formatted;
    std::string data;
    for (const Words& row : rows) {
      data += "<row>";
      for (const std::string& cell : row) {
        const bool is_xml = cell.starts_with('>') || cell.find("=\"") == 1;
        data += is_xml ? formatted("<c {}</c>", cell)
                       : formatted(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", cell);
      }
      data += "</row>";
    }
    std::string ranges;
    for (const std::string& range : merged) ranges += formatted(R"(<mergeCell ref="{}"/>)", range);
    const auto link = [](std::string_view type, std::string_view target) {
      return formatted(R"(<Relationship Id="{0}" Type="t/{0}" Target="{1}"/>)", type, target);
    };
    return {
        {"_rels/.rels", formatted("<R>{}</R>", link("officeDocument", "xl/book.xml"))},
        {"xl/_rels/book.xml.rels",
         formatted("<R>{}{}</R>", link("worksheet", "sheet.xml"), link("styles", "styles.xml"))},
        {"xl/book.xml",
         formatted(R"(<w><sheets><sheet name="{}" state="{}" id="worksheet"/></sheets>{}</w>)",
                   sheet, state, settings)},
        {"xl/styles.xml",
         R"(<s><numFmts><numFmt numFmtId="164" formatCode="[s]"/><numFmt numFmtId="165" formatCode="000"/></numFmts>)"
         R"(<cellXfs><xf/><xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></s>)"},
        {"xl/sheet.xml",
         formatted("<w><sheetData>{}</sheetData><mergeCells>{}</mergeCells></w>", data, ranges)}};
  }

  std::string write(const std::string& file = "book.xlsx") const {
    return testing::write(file, compiler::zip_of(parts()));
  }
};

}  // namespace rulepack::testing
