// What one cell of a workbook holds. That may take the shared texts, and the cell's number format.
#pragma once

#include "compiler/model/sheet.h"
#include "compiler/syntax/workbook_parts.h"

namespace rulepack::compiler {

class WorkbookCells {
 public:
  // `book` is the root of the main part, and `links` are that part's.
  WorkbookCells(const WorkbookParts& parts, Element book, std::map<std::string, std::string> links);

  // The cell has no column or place yet. Throws Failure if it is damaged.
  Cell read(Element cell) const;

 private:
  void read_styles(Element styles);
  Cell read_number(Element cell, std::string_view digits) const;

  const WorkbookParts& parts_;
  std::vector<std::string> shared_texts_;
  // By style, what a number is shown as. A date is an error, since no field can hold one.
  std::vector<Cell::Content> shown_as_;
  // The program that wrote the workbook calculates nothing, and leaves that to whoever opens it.
  bool awaits_calculation_;
};

}  // namespace rulepack::compiler
