// The text of a plain or quoted YAML scalar, by chapter 7.3 of the YAML 1.2 specification.
#pragma once

#include "compiler/base/report.h"

namespace rulepack::compiler {

// The offset after the quoted scalar that starts at `start`, or npos if it never ends.
std::size_t end_of_quoted(std::string_view text, std::size_t start);

// Joins the scalar's lines and decodes its escapes. Throws Failure at an unknown escape.
std::string decode_scalar(Place scalar);

}  // namespace rulepack::compiler
