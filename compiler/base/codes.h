// The kinds of diagnostic, which codes.def lists. A game adds its own through Game::codes.
#pragma once

#include <rulepack/compiler.h>

#include <array>
#include <string_view>

namespace rulepack::compiler {

struct Code {
  std::string_view name;
  Severity severity;
};

namespace codes {

#define RULEPACK_CODE(id, name, severity) inline constexpr Code id{name, Severity::severity};
#include "compiler/base/codes.def"
#undef RULEPACK_CODE

#define RULEPACK_CODE(id, name, severity) id,
inline constexpr std::array all{
#include "compiler/base/codes.def"
};
#undef RULEPACK_CODE

}  // namespace codes
}  // namespace rulepack::compiler
