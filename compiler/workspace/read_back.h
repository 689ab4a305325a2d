// What rulepack writes is read again before it is handed over. This is the verdict on what came
// back.
#pragma once

#include <string>
#include <vector>

#include "compiler/base/report.h"

namespace rulepack::compiler {

// Warns of each way in which the output falls short, and throws Failure unless those warnings are
// allowed. `output` is what the message calls it, such as "the workbook".
inline void require_exact(std::string_view output, std::vector<std::string> losses,
                          Report& report) {
  const std::size_t warnings = report.warning_count();
  for (std::string& loss : losses) report.add(codes::not_exact, "", std::move(loss));
  if (report.warning_count() == warnings) return;
  throw Failure(
      codes::cannot_convert, "",
      formatted("{} would not give the same ruleset hash; allow {} to write it all the same",
                output, codes::not_exact.name));
}

}  // namespace rulepack::compiler
