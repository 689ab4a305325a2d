// All that yaml-cpp gets wrong, in one place.
//
// yaml-cpp parses structure well, but refuses or misreads some valid scalars: "Who?" inside braces,
// the escapes \_ and \N, surrogate pairs, empty lines in single quotes, wrapped keys. So a scan
// decodes such scalars first, and overwrites them with as many x's. The scan also hides the tabs
// that yaml-cpp trips over, and finds the mistakes that yaml-cpp would accept silently.
#pragma once

#include <optional>
#include <unordered_map>

#include "compiler/base/report.h"

namespace rulepack::compiler {

struct ScannedScalar {
  std::size_t end;
  std::optional<std::string> value;  // Only where yaml-cpp would get it wrong.
};

struct ScannedYaml {
  std::string text;  // What yaml-cpp is to parse. Every offset is as in the file.
  // Scalars by offset. A plain scalar on one line needs no record, since its text is its value.
  std::unordered_map<std::size_t, ScannedScalar> scalars = {};
  // The scan's first error. `text` is cut off before its line, so that the rest can be parsed.
  std::optional<Failure> error = {};
};

ScannedYaml scan_yaml(const SourceFile& file, std::string text);

}  // namespace rulepack::compiler
