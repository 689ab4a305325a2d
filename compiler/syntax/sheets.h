// Spreadsheets: CSV files and .xlsx workbooks.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/sheet.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// Both are readers for formats.h.
std::vector<Source> read_csv(const std::string& path, std::string bytes, Report& report);
std::vector<Source> read_xlsx(const std::string& path, std::string bytes, Report& report);

// The rows of a CSV file, as RFC 4180 has them, one at a time.
class CsvRows {
 public:
  CsvRows(const SourceFile& file, char separator) : file_(file), separator_(separator) {}

  bool at_end() const { return at_ >= file_.text().size(); }
  std::size_t offset() const { return at_; }
  // Throws Failure at a quote that is never closed.
  Row next();
  // The number of cells in the last row, counting the empty ones.
  std::size_t width() const { return width_; }

 private:
  std::string take_quoted();

  const SourceFile& file_;
  char separator_;
  std::size_t at_ = 0;
  std::size_t width_ = 0;
};

}  // namespace rulepack::compiler
