// Spreadsheets: CSV files and .xlsx workbooks.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/sheet.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

bool is_sheet_name(std::string_view path);

// A source for the CSV file, or for each worksheet. There are none if the text could not be
// decoded, which is reported. A damaged workbook throws Failure.
std::vector<Source> read_sheets(const std::string& path, std::string bytes, Report& report);
std::vector<Source> read_workbook(const std::string& path, std::string bytes);

// The rows of a CSV file, as RFC 4180 has them, one at a time.
class CsvRows {
 public:
  CsvRows(const SourceFile& file, char separator) : file_(file), separator_(separator) {}

  bool at_end() const { return at_ >= file_.text().size(); }
  // Throws Failure at a quote that is never closed.
  Row next();

 private:
  std::string take_quoted();

  const SourceFile& file_;
  char separator_;
  std::size_t at_ = 0;
};

}  // namespace rulepack::compiler
