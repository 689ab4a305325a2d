// All that yaml-cpp gets wrong, in one place.
//
// It parses the structure of a file well, but refuses or misreads some valid scalars: "Who?" inside
// braces, the escapes \_ and \N, surrogate pairs, empty lines in single quotes, wrapped keys. So a
// scan finds such scalars first, decodes them, and covers them with x's of the same length. It also
// hides the tabs that yaml-cpp trips over, and throws at what would be accepted in silence.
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
  // By their offsets. A plain scalar on one line needs no record, as it is its own text.
  std::unordered_map<std::size_t, ScannedScalar> scalars = {};
  // The text ends before the line of this fault, so that the rest can still be parsed.
  std::optional<Failure> fault = {};
};

ScannedYaml scan_yaml(const SourceFile& file, std::string text);

}  // namespace rulepack::compiler
