#define FMT_HEADER_ONLY
#include "compiler/base/format.h"

#include <fmt/format.h>

namespace rulepack::compiler {

std::string vformatted(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace rulepack::compiler
