// Spreadsheets: CSV files and workbooks.
#pragma once

#include "compiler/base/report.h"
#include "compiler/model/sheet.h"
#include "compiler/model/source.h"

namespace rulepack::compiler {

// Both are readers for formats.h.
std::vector<Source> read_csv(const std::string& path, std::string bytes, Report& report);
std::vector<Source> read_xlsx(const std::string& path, std::string bytes, Report& report);

struct CsvTable {
  char separator;
  std::vector<Row> rows = {};  // Without the empty ones.
};

// Splits a CSV file as RFC 4180 has it. Unless the file states its separator, that is the one which
// gives a header soonest, and then with the most cells. Throws Failure at an unclosed quote.
CsvTable split_csv(const SourceFile& file, const std::function<bool(const Row&)>& is_header);

}  // namespace rulepack::compiler
